from tests.firmware.net.web.axe import violations


def test_the_accessibility_check_sees_what_a_page_gains_between_two_looks(browser):
    with browser.new_page() as page:
        page.set_content("<html lang=en><title>A page</title><main><h1>A page</h1></main>")
        assert violations(page) == []
        page.evaluate("document.querySelector('main').append(document.createElement('button'))")
        assert [found.partition(":")[0] for found in violations(page)] == ["button-name"]

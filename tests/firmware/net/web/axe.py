"""axe-core's accessibility rules, on the page as it stands."""

from axe_playwright_python.base import AXE_SCRIPT

# Only the violations come back: the thousands of passes took longer to send than to find.
_RUN = """async (options) => (await axe.run({ resultTypes: ["violations"], ...options })).violations.flatMap(
    ({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html}\\n${failureSummary}`))"""


def violations(page, **options):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    return page.evaluate(_RUN, options)

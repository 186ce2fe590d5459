from concurrent.futures import ThreadPoolExecutor

import trustme

from colocube_firmware.common.tls import loading_no_authorities, trusting


def test_only_the_importing_thread_goes_without_authorities(tmp_path, monkeypatch):
    trustme.CA().cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    with ThreadPoolExecutor() as webhook, loading_no_authorities():
        ours, theirs = trusting(), webhook.submit(trusting).result()
    assert [len(context.get_ca_certs()) for context in (ours, theirs, trusting())] == [0, 1, 1]

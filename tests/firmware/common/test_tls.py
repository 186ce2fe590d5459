import trustme

from colocube_firmware.common.tls import trusting


def test_a_ca_file_takes_the_place_of_the_systems_authorities(tmp_path, monkeypatch):
    for name in ("system", "own"):
        trustme.CA(organization_name=name).cert_pem.write_to_path(tmp_path / name)
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "system"))
    for context, name in [(trusting(), "system"), (trusting(tmp_path / "own"), "own")]:
        (authority,) = context.get_ca_certs()
        assert (("organizationName", name),) in authority["subject"]

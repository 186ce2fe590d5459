"""The one process that does root's work for the System page. It trusts nothing that the service writes."""

from colocube_firmware.common.errors import Failure


class Refused(Failure):
    """The page words the code. The detail is English."""

    def __init__(self, code: str, detail: str = "") -> None:
        super().__init__(detail)
        self.code = code

"""The commands of the claim and of the System page."""

from colocube_engine import NotNow
from colocube_firmware.prop.handlers.table import Table
from colocube_firmware.prop.notices import BeginServicing, ClaimCode, EndServicing, Servicing, ShowClaimCode
from colocube_firmware.prop.state import Prop

TABLE = Table()


@TABLE.handles(ShowClaimCode)
def _show_code(prop: Prop, command: ShowClaimCode, now: float) -> None:
    prop.claim_code = ClaimCode(prop, now, command.code) if command.code else None


@TABLE.handles(BeginServicing)
def _begin(prop: Prop, command: BeginServicing, now: float) -> None:
    if prop.playing:
        raise NotNow("a run is under way; reset it first")
    prop.servicing = Servicing(prop, now, command.after_press)


@TABLE.handles(EndServicing)
def _end(prop: Prop, command: EndServicing, now: float) -> None:
    prop.servicing = None

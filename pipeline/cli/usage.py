"""`refstudy usage`."""

from ..core.settings import load_settings
from ..services.ledger import Ledger, this_month
from .command import JsonFlag
from .console import report


def usage(*, json: JsonFlag = False) -> None:
    """Show this month's calls and credits by service."""
    settings = load_settings()
    spent = dict.fromkeys(settings.monthly_caps, (0, 0)) | Ledger(settings).spent()
    rows = [
        {"service": service, "calls": calls, "credits": credits, "cap": settings.monthly_caps.get(service)}
        for service, (calls, credits) in sorted(spent.items())
    ]
    table = [(f"{this_month()} (UTC)", "calls", "credits", "cap"), *(row.values() for row in rows)]
    lines = [f"{name:16} {calls:>8} {used:>8} {'' if cap is None else cap:>8}" for name, calls, used, cap in table]
    unused = [f"No service has been called in {this_month()}."]
    report({"month": this_month(), "services": rows}, lines if rows else unused, json)

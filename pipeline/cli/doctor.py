"""`refstudy doctor`."""

from ..doctor.checks import Checkup, check_installation
from .command import as_command


def _show(checkup: Checkup) -> list[str]:
    width = max(len(check.name) for check in checkup.checks)
    return [f"{check.status:7}  {check.name:{width}}  {check.detail}" for check in checkup.checks]


def _exit_code(checkup: Checkup) -> int:
    return int(any(check.status == "failed" for check in checkup.checks))


doctor = as_command(check_installation, _show, exit_code=_exit_code)

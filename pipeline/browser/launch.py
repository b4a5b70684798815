"""Starts a browser that can reach nothing. Only a guarded context gives its pages a way out."""

import asyncio
import re
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from playwright.async_api import Browser, Error, Playwright
from playwright.async_api import TimeoutError as BrowserTimeoutError

from ..core.errors import RefstudyError
from ..core.progress import Progress, no_progress
from ..core.settings import Settings
from .driver import run_blocking, running_driver
from .executable import DOWNLOAD_COMMAND, download_browser, installed_browsers
from .sandbox import lacks_profile, needs_profile, profile_advice, wants_sandbox

# Chromium heeds only the last such list, so this one repeats what matters of Playwright's.
_FEATURES_OFF = (
    # They talk to Google, Microsoft or the local network.
    "AimEnabled", "AutofillServerCommunication", "CertificateTransparencyComponentUpdater", "DialMediaRouteProvider",
    "LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints", "PreconnectToSearch", "Translate",
    "WebRtcHideLocalIpsWithMdns", "msForceBrowserSignIn", "msEdgeUpdateLaunchServicesPreferredVersion",
    # They open addresses that nobody asked for.
    "HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "Prerender2",
    # They get in the way of a program that drives the browser.
    "AvoidCorsURLLoaderRestartOnRedirect", "AvoidUnnecessaryBeforeUnloadCheckSync", "PaintHolding",
    "TcpPortRandomizationWin", "ThirdPartyStoragePartitioning",
    # They draw a toolbar that nobody sees, which costs as much CPU as loading a page.
    "InitialWebUI", "PreloadTopChromeWebUI", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "WebUIOmniboxPopup",
    "WebUIReloadButton", "SpareRendererForSitePerProcess",
)  # fmt: skip
_ARGUMENTS = (
    # No name resolves, and the browser's own traffic is sent to a proxy that has only a name.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--proxy-server=http://closed.invalid",
    "--proxy-bypass-list=<-loopback>",
    # UDP would go round the proxy. Full browsers read the first spelling, and the headless shell the second.
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-quic",
    "--disable-domain-reliability",
    "--no-pings",
    f"--disable-features={','.join(_FEATURES_OFF)}",
    "--enable-automation",  # lets us ask where its profile is
    "--disable-gpu",  # the same pixels on every machine, in half the time of an emulated GPU; WebGL still draws
    # The whole page is kept painted, so a part below the window can be pictured without laying the page out again.
    # Chromium heeds only the last such list too, and the rest of it is Playwright's: the visitor has a mouse.
    "--blink-settings=mainFrameClipsContent=false,"
    "primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4",
)
_LAUNCH_TIMEOUT_MS = 60_000
_LAST_START_S = 3
_SOCKET_FOLDER = re.compile(r"\.?(org\.chromium|com\.google|com\.microsoft)\.[\w.]+\.\w{6}")
_LAST_WRITES_S = 0.5  # the processes of a browser that crashed write to its profile as they end
_NOT_DOWNLOADED = "Executable doesn't exist"


@asynccontextmanager
async def launched_browser(settings: Settings, progress: Progress = no_progress) -> AsyncIterator[Browser]:
    """Launches Chromium. One browser can serve many studies, each in its own `guarded_context`."""
    leftovers: list[Path] = []
    try:
        async with running_driver() as playwright:
            browser = await _first_that_starts(playwright, settings, progress)
            leftovers = await _temporary_folders(browser)
            try:
                yield browser
            finally:
                if not browser.is_connected():
                    await asyncio.sleep(_LAST_WRITES_S)
                with suppress(Exception):  # it may have crashed, or been sent the same signal as we were
                    await browser.close()
    finally:
        for folder in leftovers:
            shutil.rmtree(folder, ignore_errors=True)


def browser_version(settings: Settings) -> str:
    """Starts the browser to learn it."""

    async def ask() -> str:
        async with launched_browser(settings) as browser:
            return f"Chromium {browser.version}, {'with' if wants_sandbox() else 'as root and so without'} its sandbox"

    return run_blocking(ask())


async def _first_that_starts(playwright: Playwright, settings: Settings, progress: Progress) -> Browser:
    """Playwright's own build is first once it is there: a managed Chrome may refuse to be driven, by hanging."""
    has_own = not settings.browser and not _lacks_own_build(playwright)
    failures: dict[Path | None, Error] = {}
    for path in [*[None] * has_own, *installed_browsers(settings)]:
        try:
            return await _start(playwright, path)
        except Error as error:
            failures[path] = error
    if not settings.browser and (not has_own or _NOT_DOWNLOADED in failures[None].message):
        failures.pop(None, None)
        if lacks_profile():
            raise RefstudyError(profile_advice(_own_programs(playwright)))
        if not settings.offline:
            progress("browser download", 0, None)
            if await asyncio.to_thread(download_browser):
                try:
                    return await _start(playwright, None)
                except Error as error:
                    failures = {None: error}
    if not failures:
        raise RefstudyError(
            f"A site needs Chrome, Chromium or Edge, and none was found. Install one, or run: {DOWNLOAD_COMMAND}"
        )
    path, error = next(iter(failures.items()))
    raise RefstudyError(_explained(playwright, path, error)) from error


async def _start(playwright: Playwright, path: Path | None) -> Browser:
    """With no path, Playwright's own build."""
    starting = asyncio.ensure_future(
        playwright.chromium.launch(
            executable_path=path,
            args=_ARGUMENTS,
            ignore_default_args=["--disable-popup-blocking"],
            chromium_sandbox=wants_sandbox(),
            handle_sigint=False,
            timeout=_LAUNCH_TIMEOUT_MS,
        )
    )
    try:
        return await asyncio.shield(starting)
    except asyncio.CancelledError:
        with suppress(Exception):  # stopped half started, it would leave its socket behind
            await (await asyncio.wait_for(starting, _LAST_START_S)).close()
        raise


def _own_folder(playwright: Playwright) -> Path | None:
    """Of the headless shell. Playwright names only its full browser, whose folder lies beside that one."""
    for folder in Path(playwright.chromium.executable_path).parents:
        if revision := re.fullmatch(r"chromium(-\d+)", folder.name):
            return folder.with_name(f"chromium_headless_shell{revision[1]}")
    return None


def _lacks_own_build(playwright: Playwright) -> bool:
    """Asked for a build that is absent, Playwright leaves two temporary folders behind."""
    return (folder := _own_folder(playwright)) is not None and not folder.is_dir()


def _own_programs(playwright: Playwright) -> Path:
    """A pattern that also holds after an upgrade, and for the shell's two names."""
    if folder := _own_folder(playwright):
        return folder.parent.resolve() / "chromium_headless_shell-*/*/{chrome-headless-shell,headless_shell}"
    return Path(playwright.chromium.executable_path)


async def _temporary_folders(browser: Browser) -> list[Path]:
    """Its profile and the folder of its socket, which a browser that crashes leaves behind."""
    folders: list[Path] = []
    with suppress(Error, OSError):
        reply = await (await browser.new_browser_cdp_session()).send("Browser.getBrowserCommandLine")
        for flag, _, value in (argument.partition("=") for argument in reply["arguments"]):
            if flag == "--user-data-dir" and (profile := Path(value)).name.startswith("playwright_"):
                folders.append(profile)
                if _SOCKET_FOLDER.fullmatch((socket_folder := (profile / "SingletonSocket").readlink().parent).name):
                    folders.append(socket_folder)
    return folders


def _explained(playwright: Playwright, path: Path | None, error: Error) -> str:
    name = path or "Playwright's browser"
    if "sandboxing failed" in error.message or "No usable sandbox" in error.message:
        if needs_profile():
            return profile_advice(path.resolve() if path else _own_programs(playwright))
        return f"This system does not let {name} start its sandbox. Install Google Chrome, or allow user namespaces."
    if path and isinstance(error, BrowserTimeoutError):
        return f"{name} does not answer; a policy may forbid driving it. Get a browser that does: {DOWNLOAD_COMMAND}"
    if error.message.endswith("has been closed"):  # a browser that fails has its log after that
        return "Playwright's driver stopped while the browser was starting. Try again."
    if path is None:
        return f"{name} does not start, and may lack libraries. Run: {DOWNLOAD_COMMAND} --with-deps"
    return f"{name} does not start as a browser. Set REFSTUDY_BROWSER to a Chrome, Chromium or Edge that does."

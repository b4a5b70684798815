"""Why a link gave no video, in one line that holds no credentials."""

import errno
import re
from collections.abc import Iterator
from urllib.parse import urlsplit

from yt_dlp.networking.exceptions import CertificateVerifyError, HTTPError, ProxyError, TransportError
from yt_dlp.utils import GeoRestrictedError, UnsupportedError, UserNotLive

from ....core.errors import InputError, RefstudyError
from ....core.installer import update_ytdlp_command
from ....net.endless import live_stream
from ....net.transfer import Transfer
from ....net.urls import public_text
from .session import PageInsteadOfMediaError, Session

# Extractors have no error classes for these, so their wording is all there is to go by.
_LOGIN = re.compile(r"--cookies|--username|\b(log|sign)(ged|ed)?[ -]?in\b|private video", re.I)
_NOT_YET = re.compile(r"live event|premieres? in|premiere will|live stream", re.I)
_NO_VIDEO = re.compile(r"no video|no media found", re.I)
_BOT_CHECK = re.compile(r"not a bot|captcha|anti-bot|IP (address is|may be) blocked", re.I)
_RATE_LIMIT = re.compile(r"rate[- ]limit|too many requests", re.I)
_GONE = re.compile(
    r"recording is not available|video (is )?(unavailable|not available)|has been (removed|deleted)", re.I
)
_SKIPPED = re.compile(r"(challenge|signature) solving failed|SABR|PO Token|JavaScript runtime", re.I)
_YOUTUBE = re.compile(r"(.+\.)?(youtu\.be|youtube(-nocookie)?\.com)")
_PREFIX = re.compile(r"^(ERROR:\s*)?(\[[^\]]+\]\s*(\S+:\s)?)?")
_BOILERPLATE = re.compile(r"\(caused by |; please report this issue")
_MAX_QUOTED_LETTERS = 200


def no_video(transfer: Transfer) -> InputError:
    return InputError(
        f"No video was found at {transfer.shown_url}. Give the video's own address, or pass --kind site to study the "
        f"page. {_if_login(transfer)}"
    )


def not_media(transfer: Transfer) -> InputError:
    return InputError(
        f"{transfer.shown_url} did not send a video or sound file that can be read. Check that it plays in a browser."
    )


def needs_login(transfer: Transfer) -> InputError:
    return InputError(f"{transfer.shown_url} needs a login. {_login_step(transfer).capitalize()}")


def still_processed(transfer: Transfer) -> InputError:
    return InputError(f"The recording at {transfer.shown_url} is still being processed. Try again in a few hours.")


def several_in_post(transfer: Transfer) -> InputError:
    return InputError(
        f"{transfer.shown_url} holds or quotes several videos. "
        "Choose one by adding /video/1, /video/2 and so on after the post's number."
    )


def no_rendition(session: Session) -> RefstudyError:
    """Explain why a site that yt-dlp knows has the video, yet gave nothing that can be fetched."""
    skipped = next(filter(None, map(_SKIPPED.search, reversed(session.log.warnings))), None)
    why = f" (yt-dlp warns of “{skipped[0]}”)" if skipped else ""
    return RefstudyError(f"{session.transfer.shown_url} offered nothing that can be downloaded{why}. {_update()}")


def playlist(transfer: Transfer) -> InputError:
    return InputError(
        f"{transfer.shown_url} is a playlist or holds several videos. "
        "Give one video's address, or list them in a file and run `refstudy batch`."
    )


def protected(transfer: Transfer) -> InputError:
    return InputError(f"{transfer.shown_url} is protected by DRM and cannot be read. Study an unprotected copy.")


def explained(error: BaseException, session: Session) -> RefstudyError | OSError:
    transfer, proxy, url = session.transfer, session.proxy, session.transfer.shown_url
    causes = list(_causes(error))
    words = str(error)
    # The downloaders, and extractors that ran out of things to try, report in words alone.
    if session.last_request_error and (session.expects_media or _NO_VIDEO.search(words)):
        causes.append(session.last_request_error)

    def because(*kinds: type[BaseException]) -> bool:
        return any(isinstance(cause, kinds) for cause in causes)

    status = next((cause.status for cause in causes if isinstance(cause, HTTPError)), None)
    for cause in causes:
        if isinstance(cause, OSError) and cause.errno in (errno.ENOSPC, errno.EDQUOT):
            return OSError(cause.errno, cause.strerror, str(transfer.folder))  # explained like any other full disk
    if session.endless:
        return session.endless
    if proxy.refusals:
        return proxy.refusals[-1]
    if proxy.failures and (status == 502 or because(ProxyError, TransportError)):
        return proxy.failures[-1]
    if isinstance(error, PageInsteadOfMediaError) or (because(UnsupportedError) and transfer.names_a_media_file):
        return InputError(
            f"{url} sent a web page, perhaps a sign-in page, in place of the video. {_if_login(transfer)}"
        )
    if because(CertificateVerifyError):
        return RefstudyError(
            f"A certificate for {url} could not be verified. If you trust its issuer, name it in SSL_CERT_FILE."
        )
    if because(RecursionError) or any(isinstance(cause, HTTPError) and cause.redirect_loop for cause in causes):
        return InputError(f"{url} redirects without end. Check the address. {_if_login(transfer)}")
    if status and not (status == 403 and _BOT_CHECK.search(words)):
        return _http_failure(status, session)
    if "any data blocks" in words:
        return InputError(f"{url} sent nothing for all or part of the video. Try again later, or another copy.")
    if because(TransportError) or "Giving up after" in words:
        return RefstudyError(f"The connection to {url} broke off or timed out. Try again.")
    if because(UnsupportedError):
        return no_video(transfer)
    if because(GeoRestrictedError):
        return InputError(f"{url} is not available from your country. Study a copy saved as a file.")
    if "No video formats found" in words and session.is_known_site:
        return no_rendition(session)
    return _from_wording(words, session) if not because(UserNotLive) else live_stream(transfer.url)


def _http_failure(status: int, session: Session) -> RefstudyError:
    transfer, url = session.transfer, session.transfer.shown_url
    if status == 401:
        return needs_login(transfer)
    if status == 429:
        return _rate_limited(transfer)
    if status == 403 and session.expects_media and session.is_known_site:
        return RefstudyError(f"{url} listed the video but refused to send it (HTTP 403). {_update()}")
    if status == 403:
        return InputError(f"{url} denied access (HTTP 403); the link may have expired. {_if_login(transfer)}")
    if status in (404, 410) and session.expects_media:
        return InputError(f"Part of the video at {url} is missing (HTTP {status}). Try again later, or another copy.")
    if status in (404, 410):
        return InputError(f"{url} was not found (HTTP {status}). Check the address.")
    return RefstudyError(f"{url} answered with HTTP {status}. Try again later.")


def _from_wording(words: str, session: Session) -> RefstudyError:
    transfer, url = session.transfer, session.transfer.shown_url
    words = _BOILERPLATE.split(_PREFIX.sub("", words))[0]
    bare = re.sub(r"\S+://\S+", "", words)
    if "--video-password" in bare:
        return InputError(
            f"{url} is protected by a password, which refstudy cannot give. Study a copy saved as a file."
        )
    if "PhantomJS" in bare:
        return InputError(f"{url} needs PhantomJS, which refstudy does not run. Study a copy saved as a file.")
    if _BOT_CHECK.search(bare):
        return InputError(
            f"{url} took the request for a bot's, as happens on VPNs and servers. "
            f"Try from another connection, or {_login_step(transfer)}"
        )
    if _RATE_LIMIT.search(bare):
        return _rate_limited(transfer)
    if _LOGIN.search(bare):
        return needs_login(transfer)
    if "DRM" in bare:
        return protected(transfer)
    if _GONE.search(bare):
        return InputError(f"{url} is not available. Check that it plays in a browser. {_if_login(transfer)}")
    if _NOT_YET.search(bare):
        return live_stream(transfer.url)
    if _NO_VIDEO.search(bare):
        return no_video(transfer)
    if query := urlsplit(transfer.url).query:
        words = words.replace(query, "")
    return RefstudyError(
        f"Could not download {transfer.shown_url}: “{public_text(words)[:_MAX_QUOTED_LETTERS].rstrip('. ')}”. "
        f"If it plays in a browser, save it and study the file, or update yt-dlp: {update_ytdlp_command()}"
    )


def _rate_limited(transfer: Transfer) -> RefstudyError:
    return RefstudyError(
        f"{transfer.shown_url} has had too many requests from you. Try again in an hour, or {_login_step(transfer)}"
    )


def _update() -> str:
    return f"Sites change often, so update yt-dlp: {update_ytdlp_command()}"


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error is not None:
        yield error
        error = getattr(error, "cause", None) or error.__cause__ or error.__context__
        error = error if isinstance(error, BaseException) else None


def _login_step(transfer: Transfer) -> str:
    # YouTube replaces the cookies of a window that stays open (yt-dlp's wiki, "Exporting YouTube cookies").
    is_youtube = _YOUTUBE.fullmatch(urlsplit(transfer.url).hostname or "")
    where = " from a private window that you then close," if is_youtube else ""
    if transfer.cookies:
        return f"sign in again and export the cookies file anew{where.rstrip(',')}: the site did not accept this one."
    return f"export your cookies for the site{where} and pass the file with --cookies."


def _if_login(transfer: Transfer) -> str:
    return f"If it needs a login, {_login_step(transfer)}"

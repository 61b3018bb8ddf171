"""Keeping Streamlit's own connection dialog off the screen. It blames CORS or the internet, and takes the keys."""

from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

HOST_CONFIG = {"allowedOrigins": [], "useExternalAuthToken": False, "metricsUrl": "", "blockErrorDialogs": True}


def without_error_dialogs(app: ASGIApp) -> ASGIApp:
    async def quiet(scope: Scope, receive: Receive, send: Send) -> None:
        asked = scope["type"] == "http" and scope["path"].endswith("/_stcore/host-config")
        answer = JSONResponse(HOST_CONFIG, headers={"Cache-Control": "no-cache"}) if asked else app
        await answer(scope, receive, send)

    return quiet

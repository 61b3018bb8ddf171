@echo off
rem Run every check, setting up the Python packages and Chromium. Arguments go to pytest.
setlocal
cd /d "%~dp0.."
call scripts\setup.cmd requirements-dev.txt || exit /b 1
set "PATH=%CD%\.venv\Scripts;%PATH%"
python scripts\chromium.py || playwright install chromium || exit /b 1
python scripts\checks.py %*

@echo off
rem Start the dashboard, setting it up first if need be. Arguments go to the mlscope command.
call "%~dp0setup.cmd" requirements.txt 1>&2 || exit /b 1
"%~dp0..\.venv\Scripts\mlscope.exe" %*

@echo off
rem Make .venv and install a requirements file into it, unless that was done already. Usage: scripts\setup FILE
setlocal
set "starter=python"
where /q py && set "starter=py -3"
%starter% "%~dp0prepare.py" %1
exit /b %errorlevel%

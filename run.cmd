@echo off
rem Sets up .venv if need be, then serves the game, or passes its arguments to bluffhouse.
setlocal
set "NEW_ENOUGH=import sys; sys.exit(sys.version_info < (3, 11))"
set "PYTHON=py -3"
%PYTHON% -c "%NEW_ENOUGH%" >nul 2>&1 && goto found
set "PYTHON=python"
%PYTHON% -c "%NEW_ENOUGH%" >nul 2>&1 && goto found
echo Bluffhouse needs Python 3.11 or later. Get it from https://www.python.org/downloads/ 1>&2
echo or with: winget install Python.Python.3.13 1>&2
echo Then run this again. 1>&2
set "STATUS=2"
goto done

:found
%PYTHON% "%~dp0scripts\run.py" %*
set "STATUS=%errorlevel%"

:done
rem A window that was opened by a double click or a shortcut would close on the error.
setlocal EnableDelayedExpansion
set "STARTED=!cmdcmdline!"
if not "%STATUS%"=="0" if not "!STARTED:%~nx0=!"=="!STARTED!" pause
exit /b %STATUS%

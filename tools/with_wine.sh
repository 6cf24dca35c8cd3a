#!/usr/bin/env bash
# Sets up Wine and the Windows build of Python, and runs a command. Needs Debian, micromamba, Xvfb, xdotool and openbox.
# Wine and Python are unpacked into one folder, and nothing is installed.
#
#     with_wine.sh PYTHON on_windows ARGUMENTS...    runs the Windows Python with those arguments
#     with_wine.sh PYTHON COMMAND...                 runs a Linux command, which finds Wine in its environment
#
# PYTHON is a Linux Python, whose pip fetches the Windows packages.
set -euo pipefail
cd "$(dirname "$0")/.."

linux_python=$1
shift

folder=$(realpath -m "${WINDOWS_FOLDER:-build/windows}")
wine=$folder/wine/usr/lib/wine
zlib=$folder/wine/usr/x86_64-w64-mingw32/lib/zlib1.dll
python=$folder/python

for program in apt-get dpkg-deb micromamba xvfb-run xdotool openbox; do
    command -v $program >/dev/null || { echo "Setting up Wine needs $program" >&2; exit 1; }
done

if [ ! -e "$folder/wine.ready" ]; then
    mkdir -p "$folder/debs/partial"
    apt-get install -qq --download-only --reinstall --no-install-recommends -o Debug::NoLocking=1 \
        -o Dir::Cache::archives="$folder/debs" wine wine64 libwine libz-mingw-w64
    for package in "$folder"/debs/*.deb; do dpkg-deb -x "$package" "$folder/wine"; done
    sed -i "s#=/usr/lib/wine#=$wine#" "$wine/wineserver"
    cp "$zlib" "$folder"/wine/usr/lib/x86_64-linux-gnu/wine/x86_64-windows/
    # The licences of these packages stay where they are unpacked, and the build of the .exe reads them there.
    CONDA_PKGS_DIRS=$folder/packages micromamba create -qy --platform win-64 -c conda-forge -p "$python" python=3.11
    touch "$folder/wine.ready"
fi

if [ setup.cfg -nt "$folder/libraries.ready" ]; then
    pip=("$linux_python" -m pip install -q --disable-pip-version-check --upgrade --target "$python/Lib/site-packages")
    # ms_toollib needs a library that Wine 8 lacks, so its tests skip. monobit and amitools have no wheel for Windows.
    # pip picks dependencies as for Linux, so colorama, pefile and pywin32-ctypes must be named.
    "${pip[@]}" --platform win_amd64 --python-version 3.11 --only-binary=:all: \
        anyascii brotli colorama filelock fonttools hypothesis pillow platformdirs pyglet pylhasa pytest pytest-xdist \
        python-bidi uniseg arabic-reshaper reportlab sweeping-view python-xlib pyinstaller pefile pywin32-ctypes
    "${pip[@]}" --no-deps amitools monobit
    touch "$folder/libraries.ready"
fi

export LC_ALL=C.UTF-8 WINEPREFIX=$folder/prefix WINEDLLOVERRIDES="mscoree,mshtml=" WINEDEBUG=-all
export WINELOADER=$wine/wine64 WINESERVER=$wine/wineserver64 WINEPATH="Z:$python;Z:$python/Library/bin"
export LD_LIBRARY_PATH=$folder/wine/usr/lib/x86_64-linux-gnu WINDOWS_PYTHON=$python/python.exe
trap '"$WINESERVER" -k || true' EXIT

# Wine serves one display at a time.
on_own_display() { xvfb-run -a sh -c '"$@" </dev/null 2>&1; status=$?; "$WINESERVER" -k; exit $status' sh "$@" | cat; }

if [ ! -e "$folder/prefix.ready" ]; then
    # Without this Wine claims to be Windows 7.
    on_own_display sh -c '"$WINELOADER" reg add "HKCU\Software\Wine" /v Version /d win10 /f && "$WINESERVER" -w'
    # Wine's own libraries need zlib. They must find it even where Python's folders are not on the path.
    cp "$zlib" "$WINEPREFIX/drive_c/windows/system32/"
    touch "$folder/prefix.ready"
fi

# Notepad makes Wine start its desktop now. If a test started it, the desktop would hold that test's pipes open for ever.
on_windows() { on_own_display sh -c '"$WINELOADER" notepad & "$WINELOADER" "$WINDOWS_PYTHON" "$@"' sh "$@"; }

"$@"

#!/usr/bin/env bash
# Runs the tests with the Windows build of Python, under Wine. Needs Debian, micromamba, Xvfb, xdotool and openbox.
# Wine and Python are unpacked into one folder, and nothing is installed. Arguments go to pytest.
set -euo pipefail
cd "$(dirname "$0")/.."

folder=$(realpath -m "${WINDOWS_FOLDER:-build/windows}")
wine=$folder/wine/usr/lib/wine
python=$folder/python

for program in apt-get dpkg-deb micromamba xvfb-run xdotool openbox; do
    command -v $program >/dev/null || { echo "make test-windows needs $program" >&2; exit 1; }
done

if [ ! -e "$folder/wine.ready" ]; then
    mkdir -p "$folder/debs/partial"
    apt-get install -qq --download-only --reinstall --no-install-recommends -o Debug::NoLocking=1 \
        -o Dir::Cache::archives="$folder/debs" wine wine64 libwine libz-mingw-w64
    for package in "$folder"/debs/*.deb; do dpkg-deb -x "$package" "$folder/wine"; done
    sed -i "s#=/usr/lib/wine#=$wine#" "$wine/wineserver"
    cp "$folder"/wine/usr/x86_64-w64-mingw32/lib/zlib1.dll "$folder"/wine/usr/lib/x86_64-linux-gnu/wine/x86_64-windows/
    micromamba create -qy --platform win-64 -c conda-forge -p "$python" python=3.11
    touch "$folder/wine.ready"
fi

if [ setup.cfg -nt "$folder/libraries.ready" ]; then
    pip=(.venv/bin/python -m pip install -q --disable-pip-version-check --upgrade --target "$python/Lib/site-packages")
    # ms_toollib needs a library that Wine 8 lacks, so its tests skip. monobit and amitools have no wheel for Windows.
    "${pip[@]}" --platform win_amd64 --python-version 3.11 --only-binary=:all: \
        anyascii brotli colorama filelock fonttools hypothesis pillow platformdirs pyglet pylhasa pytest pytest-xdist \
        python-bidi uniseg arabic-reshaper reportlab sweeping-view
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
    touch "$folder/prefix.ready"
fi

on_own_display "$WINELOADER" "$WINDOWS_PYTHON" -m pytest -q -rfE --color=no -n auto -p no:cacheprovider "$@"
.venv/bin/pytest -q tests/host/test_under_wine.py

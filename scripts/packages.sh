# shellcheck shell=bash
# The Debian and Ubuntu packages that Gridling needs, and a function that installs missing ones.

BUILD_PACKAGES=(build-essential pkg-config libclang-dev libpipewire-0.3-dev libegl-dev libgbm-dev libwayland-dev
  libxcb1-dev libxkbcommon-dev)
# zenity is the file dialog on desktops that have no portal. The .deb lists its own in Cargo.toml.
RUN_PACKAGES=(libx11-6 libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0 libgl1 libgl1-mesa-dri libfontconfig1
  fonts-wqy-microhei zenity)
# A desktop to test on, the programs to play against, and adb with a network of its own.
TEST_PACKAGES=(xvfb openbox xdotool wmctrl x11-utils x11-xserver-utils procps fonts-dejavu-core dbus dbus-x11
  chromium sgt-puzzles gnome-sudoku ksudoku bovo adb iproute2 util-linux)

install_missing() {
  if ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu. If what follows fails, install your system's forms of: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    # Ubuntu has Chromium under other names.
    [[ $package == chromium ]] && command -v chromium >/dev/null && continue
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing these system packages with apt-get: ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

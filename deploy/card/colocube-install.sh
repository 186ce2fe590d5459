#!/bin/sh
# Installs the release that lies beside it. It runs at each boot until it has succeeded and removed itself.
set -u
drive=$(dirname "$0")
note=$drive/colocube-install.txt
work=/var/tmp/colocube-card
log=/run/colocube-card.log

say() {
    printf '%s\n\n' "$@" >"$note"
    sync
}

fail() {
    rm -rf "$work"
    say "Colocube could not be installed." "$1" "The Pi tries again each time it is switched on." \
        "For whoever helps you, the last messages were:" "$(tail -n 40 "$log")"
    exit 1
}

say "The install of Colocube began, but the Pi was switched off before it had finished." \
    "Nothing is harmed. Put the card back, switch on, and wait ten minutes."

# Imager's own settings come first, since this ends in a reboot.
timeout 300 cloud-init status --wait >/dev/null 2>&1

rm -rf "$work"
mkdir -p "$work" 2>"$log"
df -h "$work" >>"$log" 2>&1
[ "$(df --output=avail -m /var/tmp | tail -n 1)" -ge 500 ] ||
    fail "The card is too full. Use one of 8 GB or more."
release=$(find "$drive" -maxdepth 1 -name 'colocube-*-pi.tar.gz' | sort -V | tail -n 1)
tar -xzf "$release" -C "$work" --strip-components=1 >>"$log" 2>&1 ||
    fail "The file whose name ends in -pi.tar.gz is missing or damaged. Copy the zip's files to this drive again, and eject it before you take the card out."

# shellcheck disable=SC2086 # a drop-in for colocube-card.service may give options, such as --virtual
sh "$work/deploy/install.sh" --card ${INSTALL_OPTIONS:-} >>"$log" 2>&1 ||
    fail "The installer said: $(tail -n 1 "$log")"

rm -rf "$work"
rm "$note" "$0" && sync && rm "$drive"/colocube-*-pi.tar.gz && sync && systemctl reboot

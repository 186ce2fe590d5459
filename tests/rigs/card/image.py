"""The card: Debian with Raspberry Pi OS's cloud-init settings, and a boot drive as Imager 2 leaves it."""

import struct
import zipfile

from tests.rigs.systemd.guest import run

HOST_NAME, VENUE, VENUE_PASSWORD = "vault", "Venue", "open sesame"
SHELL_PORT = 2222
BOOT_OFFSET = 1 << 20

_BOOT_BYTES, _ROOT_BYTES = 512 << 20, 3 << 30
_INSTANCE = "rpi-imager-1790000000000"
CMDLINE = f"root=/dev/vda2 rootfstype=ext4 fsck.repair=yes rootwait ds=nocloud;i={_INSTANCE}"
IMAGERS = {
    "cmdline.txt": f"{CMDLINE}\n",
    "config.txt": "dtparam=audio=on\n",
    "meta-data": f"instance-id: {_INSTANCE}\n",
    "user-data": f"""\
#cloud-config
hostname: {HOST_NAME}
manage_etc_hosts: true
timezone: Europe/London
users:
- name: owner
  groups: users,sudo
runcmd:
- [rfkill, unblock, wifi]
""",
    "network-config": f"""\
network:
  version: 2
  ethernets:
    eth0: {{dhcp4: true, optional: true}}
  wifis:
    wlan0:
      dhcp4: true
      optional: true
      regulatory-domain: GB
      access-points:
        {VENUE}: {{password: {VENUE_PASSWORD}}}
""",
}
_RASPBERRY_PI_OS = {
    # With NoCloud alone, cloud-init never looks for a metadata address.
    "etc/cloud/cloud.cfg.d/99_raspberry-pi.cfg": (
        "datasource_list: [NoCloud, None]\ndatasource: {NoCloud: {seedfrom: 'file:///boot/firmware'}}\n"
        "ssh_genkeytypes: []\n"
    ),
    "usr/lib/netplan/00-network-manager-all.yaml": "network: {version: 2, renderer: NetworkManager}\n",
    "usr/lib/systemd/journald.conf.d/40-rpi-volatile-storage.conf": "[Journal]\nStorage=volatile\n",
    "etc/systemd/system/cloud-init-main.service.d/boot.conf": "[Unit]\nRequiresMountsFor=/boot/firmware\n",
    "etc/fstab": "/dev/vda2 / ext4 defaults,noatime 0 1\n/dev/vda1 /boot/firmware vfat defaults 0 2\n",
    "etc/hostname": "raspberrypi\n",
    "etc/resolv.conf": "",
}
# Three simulated radios: the prop's, the venue's router and a phone. The rig's wire is hidden from the prop.
_SURROUNDINGS = """\
ip address add 10.0.2.15/24 dev rig0
ip link set rig0 up
modprobe mac80211_hwsim radios=3
ip netns add venue
ip netns add phone
iw phy phy1 set netns name venue
iw phy phy2 set netns name phone
ip -netns venue address add 192.0.2.1/24 dev wlan1
ip -netns phone address add 10.42.0.5/24 dev wlan2
systemctl start --no-block rig-venue
ip netns exec venue dnsmasq --port=0 --dhcp-range=192.0.2.10,192.0.2.99 --leasefile-ro --no-ping
"""
_RIG = {
    "etc/rig/surroundings": _SURROUNDINGS,
    "etc/rig/venue": (
        f'network={{\nssid="{VENUE}"\npsk="{VENUE_PASSWORD}"\nmode=2\nfrequency=2412\n'
        "key_mgmt=WPA-PSK\nproto=RSN\npairwise=CCMP\ngroup=CCMP\n}\n"
    ),
    "etc/systemd/network/10-rig.link": "[Match]\nDriver=virtio_net\n[Link]\nName=rig0\n",
    "etc/NetworkManager/conf.d/rig.conf": "[keyfile]\nunmanaged-devices=interface-name:rig0\n",
    "etc/systemd/system/colocube-card.service.d/rig.conf": (
        "[Service]\nEnvironment=INSTALL_OPTIONS=--virtual\n"
    ),
    # An emulated processor on a busy machine is many times slower than any Pi.
    "etc/systemd/system/colocube.service.d/rig.conf": "[Service]\nTimeoutStartSec=600\nWatchdogSec=120\n",
    "etc/systemd/system.conf.d/rig.conf": (
        "[Manager]\nDefaultDeviceTimeoutSec=600\nDefaultTimeoutStartSec=600\n"
    ),
    "etc/systemd/system/rig.service": (
        "[Unit]\nDefaultDependencies=no\nWants=rig-shell.socket\nBefore=cloud-init-local.service\n"
        "Requires=sys-subsystem-net-devices-rig0.device\nAfter=sys-subsystem-net-devices-rig0.device\n"
        "[Service]\nType=oneshot\nRemainAfterExit=yes\nExecStart=sh -e /etc/rig/surroundings\n"
    ),
    "etc/systemd/system/rig-venue.service": (
        "[Service]\nExecStart=ip netns exec venue wpa_supplicant -i wlan1 -c /etc/rig/venue\n"
    ),
    "etc/systemd/system/rig-shell.socket": (
        f"[Unit]\nDefaultDependencies=no\n[Socket]\nListenStream=0.0.0.0:{SHELL_PORT}\nAccept=yes\n"
    ),
    "etc/systemd/system/rig-shell@.service": (
        "[Unit]\nDefaultDependencies=no\nCollectMode=inactive-or-failed\n"
        "[Service]\nExecStart=sh\nStandardInput=socket\nLogLevelMax=warning\n"
    ),
}


def write_card(base, disk):
    root, boot = disk.with_name("root"), disk.with_name("boot")
    run("cp", "-a", base, root)
    for folder, files in ((root, _RASPBERRY_PI_OS | _RIG), (boot, IMAGERS)):
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text)
    (root / "boot/firmware").mkdir()
    (root / "etc/systemd/system/sysinit.target.wants/rig.service").symlink_to("../rig.service")
    for unit in ("serial-getty@.service", "getty@.service", "e2scrub_reap.service", "timers.target"):
        (root / "etc/systemd/system" / unit).symlink_to("/dev/null")  # they only take time
    root_offset = BOOT_OFFSET + _BOOT_BYTES
    with disk.open("wb") as file:
        file.truncate(root_offset + _ROOT_BYTES)
        file.seek(446)
        for kind, start, size in ((0x0C, BOOT_OFFSET, _BOOT_BYTES), (0x83, root_offset, _ROOT_BYTES)):
            file.write(struct.pack("<4xB3xII", kind, start // 512, size // 512))
        file.write(bytes(32) + b"\x55\xaa")
    fat = ("-F", 32, "-s", 8, "-n", "bootfs", f"--offset={BOOT_OFFSET // 512}", disk, _BOOT_BYTES >> 10)
    run("mkfs.vfat", *fat, capture_output=True)
    run(
        "mke2fs",
        "-qF",
        "-t",
        "ext4",
        "-E",
        f"offset={root_offset}",
        "-d",
        root,
        disk,
        f"{_ROOT_BYTES >> 10}k",
    )
    copy_to_boot_drive(disk, *boot.iterdir())


def copy_to_boot_drive(disk, *files):
    run("mcopy", "-o", "-i", f"{disk}@@{BOOT_OFFSET}", *files, "::")


def unzip_to_boot_drive(disk, archive):
    with zipfile.ZipFile(archive) as opened:
        opened.extractall(folder := disk.with_name("unzipped"))
    copy_to_boot_drive(disk, *folder.iterdir())


def read_boot_drive(disk, name):
    return run("mtype", "-i", f"{disk}@@{BOOT_OFFSET}", f"::{name}", capture_output=True, text=True).stdout

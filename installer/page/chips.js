// What esptool does for each chip and esptool-js 0.7 leaves out. The registers are esptool's.

const hasOddBits = (value) => value.toString(2).replaceAll("0", "").length % 2 === 1;

const classic = {
  async isLocked(loader) {
    const encryptionCount = ((await loader.readReg(0x3ff5a000)) >> 20) & 0x7f;
    const secureBoot = (await loader.readReg(0x3ff5a018)) & 0x30;
    return hasOddBits(encryptionCount) || secureBoot !== 0;
  },
};

const WATCHDOG_LOCK = 0x600080b0;
const WATCHDOG_CONFIG = 0x60008098;
const WATCHDOG_TIME = 0x6000809c;
const WATCHDOG_RESETS_ALL = 0xd0000102;
const WATCHDOG_KEY = 0x50d83aa1;
const SUPER_WATCHDOG_LOCK = 0x600080b8;
const SUPER_WATCHDOG_CONFIG = 0x600080b4;
const SUPER_WATCHDOG_KEY = 0x8f1d312a;
const FEEDS_ITSELF = 1 << 31;
const BOOT_OPTIONS = 0x6000812c;
const FORCE_LOADER = 1;

const s3 = {
  async isLocked(loader) {
    const { parsedFlags, flashCryptCnt } = await loader.getSecurityInfo();
    return loader.secureDownloadMode || parsedFlags.SECURE_BOOT_EN || hasOddBits(flashCryptCnt);
  },

  async prepare(loader) {
    // MicroPython sets this to enter the loader, and it outlasts the reset that is to leave it.
    await loader.writeReg(BOOT_OPTIONS, 0, FORCE_LOADER);
    if (!loader.isUsbJtagSerialPort()) return;
    // A reset over the chip's own USB leaves both watchdogs running.
    await loader.writeReg(WATCHDOG_LOCK, WATCHDOG_KEY);
    await loader.writeReg(WATCHDOG_CONFIG, 0);
    await loader.writeReg(WATCHDOG_LOCK, 0);
    await loader.writeReg(SUPER_WATCHDOG_LOCK, SUPER_WATCHDOG_KEY);
    await loader.writeReg(SUPER_WATCHDOG_CONFIG, (await loader.readReg(SUPER_WATCHDOG_CONFIG)) | FEEDS_ITSELF);
    await loader.writeReg(SUPER_WATCHDOG_LOCK, 0);
  },

  /** A reset over the chip's own USB does not read BOOT again, and the watchdog's does. */
  async restartOnOwnUsb(loader) {
    await loader.writeReg(WATCHDOG_LOCK, WATCHDOG_KEY);
    await loader.writeReg(WATCHDOG_TIME, 2000);
    await loader.writeReg(WATCHDOG_CONFIG, WATCHDOG_RESETS_ALL);
    await loader.writeReg(WATCHDOG_LOCK, 0);
  },
};

export const CHIPS = { ESP32: classic, "ESP32-S3": s3 };

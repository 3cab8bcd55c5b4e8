// A board in its loader, through esptool-js. Every failure leaves here as a Stop.

import { CHIPS } from "./chips.js";
import { Stop } from "./stop.js";
import {
  ESPLoader,
  ESPRESSIF_VID,
  Transport,
  UnexpectedChipIdError,
  UnexpectedChipMagicError,
} from "./vendor/esptool.js";
import { md5 } from "./vendor/md5.js";

// A browser must reopen a port to change its speed, which resets many boards.
const BAUD = 115200;
// Web Serial's default of 255 bytes can overrun while a block is read.
const BUFFER_BYTES = 0x10000;
const READ_MS = 5000;
const UNPLUG_NOTICE_MS = 500;
const CLOSE_MS = 3000;
const SET_FLASH_PARAMETERS = 0x0b;
// esptool-js's own hard reset only lets go of EN, and never pulls it.
const PULSE_EN = "D0|R1|W200|R0|W200";
const SILENT = { clean() {}, write() {}, writeLine() {} };

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const ignore = () => {};

export class Board {
  flashBytes = 0;
  #port;
  #loader;
  #unplugged;

  constructor(port) {
    this.#port = port;
    this.#loader = new ESPLoader({
      transport: new Transport(port),
      baudrate: BAUD,
      serialOptions: { bufferSize: BUFFER_BYTES },
      terminal: SILENT,
    });
    this.#loader.FLASH_READ_TIMEOUT = READ_MS;
    this.#unplugged = new Promise((_, reject) => {
      port.ondisconnect = () => reject(new Stop(this.#isChangingPort() ? "new-port" : "unplugged"));
    });
    this.#unplugged.catch(ignore);
  }

  /** A program on the chip's own USB gives up its port when it starts the loader. */
  #isChangingPort() {
    const loader = this.#loader;
    return !loader.chip && loader.transport.getVid() === ESPRESSIF_VID && !loader.isUsbJtagSerialPort();
  }

  /** Waits for `work`, unless the cable is pulled. esptool-js would only notice by a timeout. */
  async whilePlugged(work) {
    try {
      return await Promise.race([work, this.#unplugged]);
    } catch (error) {
      await Promise.race([this.#unplugged, sleep(UNPLUG_NOTICE_MS)]); // a write may fail first
      throw error;
    }
  }

  /** Gives the chip's name, or null for one that esptool-js does not know. */
  async connect() {
    try {
      await this.whilePlugged(this.#loader.detectChip());
      return this.#loader.chip.CHIP_NAME;
    } catch (error) {
      if (error instanceof Stop) throw error;
      if (error instanceof UnexpectedChipIdError || error instanceof UnexpectedChipMagicError) return null;
      throw new Stop(this.#port.readable ? "no-loader" : "busy");
    }
  }

  /** Gives the flash's size, such as "4MB". */
  openFlash() {
    return this.whilePlugged(this.#openFlash());
  }

  async #openFlash() {
    const loader = this.#loader;
    const chip = CHIPS[loader.chip.CHIP_NAME];
    if (await chip.isLocked(loader)) throw new Stop("locked");
    await chip.prepare?.(loader);
    await loader.chip.postConnect?.(loader);
    await loader.runStub();
    const size = await loader.detectFlashSize();
    if (!size) throw new Stop("no-flash");
    this.flashBytes = loader.flashSizeBytes(size);
    // The stub stays within the size that it was told. esptool tells it, and esptool-js does not.
    const geometry = Uint32Array.of(0, this.flashBytes, 0x10000, 0x1000, 0x100, 0xffff);
    await loader.checkCommand("set the flash's size", SET_FLASH_PARAMETERS, new Uint8Array(geometry.buffer));
    return size;
  }

  /** The MD5 of a part of the flash, worked out on the board. */
  digest(address, size) {
    return this.whilePlugged(this.#loader.flashMd5sum(address, size));
  }

  async read(address, size) {
    const data = await this.whilePlugged(this.#loader.readFlash(address, size));
    // The stub ends with a digest, which esptool-js neither checks nor takes off the line.
    const digest = await this.whilePlugged(this.#loader.transport.read(READ_MS));
    if (this.#loader.toHex(digest) !== md5(data)) throw new Error("What was read arrived damaged.");
    return data;
  }

  erase() {
    return this.whilePlugged(this.#loader.eraseFlash());
  }

  /** Fails unless the board's digest of it matches. */
  write(part, progress) {
    progress(0);
    return this.whilePlugged(
      this.#loader.writeFlash({
        fileArray: [part],
        flashMode: "keep",
        flashFreq: "keep",
        flashSize: "keep",
        eraseAll: false,
        compress: true,
        calculateMD5Hash: md5,
        reportProgress: (_, sent, total) => progress(sent / total),
      }),
    );
  }

  #restart() {
    const loader = this.#loader;
    const chip = CHIPS[loader.chip?.CHIP_NAME];
    if (chip?.restartOnOwnUsb && loader.isUsbJtagSerialPort()) return chip.restartOnOwnUsb(loader);
    return loader.after("custom_reset", false, PULSE_EN);
  }

  /** Restarts the board and frees its port, as far as it is still there. */
  async release() {
    await Promise.race([this.#restart(), this.#unplugged]).catch(ignore);
    // After a failed write, esptool-js waits for ever for its own lock on the port.
    await Promise.race([this.#loader.transport.disconnect().catch(ignore), sleep(CLOSE_MS)]);
  }
}

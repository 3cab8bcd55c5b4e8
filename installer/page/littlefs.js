// Reads the names in littlefs's top folder, and gives up at any damage.
//
// A folder is a chain of pairs of blocks. Each block is a revision number and a log of tagged
// entries, in commits that end with a checksum.

const FILE = 0x001;
const FOLDER = 0x002;
const SOFT_TAIL = 0x600; // leads to another folder
const HARD_TAIL = 0x601; // leads to more of this one
const DELETED = 0x3ff;

const isChecksum = (type) => (type & 0x780) === 0x500;
const isErased = (bytes) => bytes.every((byte) => byte === 0xff);

function checksum(bytes) {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return crc >>> 0;
}

/** Null unless the block is whole commits, and erased after them. */
function readLog(block) {
  const view = new DataView(block.buffer, block.byteOffset, block.length);
  const word = (at) => view.getUint32(at, true);
  const log = { revision: word(0), names: [], next: null };
  let committed = 0;
  for (let at = 4, tag = ~0; at + 4 <= block.length; ) {
    tag ^= view.getInt32(at);
    const type = tag >>> 20;
    const data = at + 4;
    at = data + ((tag & DELETED) === DELETED ? 0 : tag & DELETED);
    if (tag < 0 || at > block.length) break;
    if (type === FILE || type === FOLDER) log.names.push(new TextDecoder().decode(block.subarray(data, at)));
    if (type === SOFT_TAIL) log.next = null;
    if (type === HARD_TAIL && at - data === 8) log.next = [word(data), word(data + 4)];
    if (isChecksum(type)) {
      if (at - data < 4 || word(data) !== checksum(block.subarray(committed, data))) return null;
      committed = at;
      tag ^= type << 31;
    }
  }
  return committed && isErased(block.subarray(committed)) ? log : null;
}

/** Its names, with some that it once had. Null if it is damaged. `read` gives a block by number. */
export async function topFolder(read, blockCount) {
  const names = [];
  const seen = new Set();
  for (let pair = [0, 1]; pair; ) {
    const logs = [];
    for (const number of pair) {
      if (number >= blockCount || seen.has(number)) return null;
      seen.add(number);
      const block = await read(number);
      // Formatting writes both blocks of the first pair. A later pair starts with one.
      if (number < 2 || !isErased(block)) logs.push(readLog(block));
    }
    if (!logs.length || logs.includes(null)) return null;
    names.push(...logs.flatMap((log) => log.names));
    pair = logs.sort((a, b) => (b.revision - a.revision) | 0)[0].next;
  }
  return names;
}

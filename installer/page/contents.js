// Decides from the flash itself what an install would destroy.
//
// The filesystem may be damaged, so it searches every block that is not erased for words that a
// table's files hold in many places. Only a sound top folder can show that a table has nothing to lose.

import catalogue from "./catalogue.js";
import { topFolder } from "./littlefs.js";
import { md5 } from "./vendor/md5.js";

export const BLANK = "blank";
export const TABLE = "table";
export const UNUSED = "unused"; // all or part of an install from this page, and nothing more
export const EMPTY = "empty"; // a table with no deck and no journal
export const OTHER = "other";

const ERASED = 0xff;
const BLOCK = 0x1000;
const SPAN = 0x40000; // one digest of this size skips 64 erased blocks

const erased = (size) => new Uint8Array(size).fill(ERASED);
const ERASED_SPAN = md5(erased(SPAN));
const ERASED_BLOCK = md5(erased(BLOCK));

function blockOf({ address, data }, at) {
  const offset = at - address;
  return offset >= 0 && offset < data.length ? data.subarray(offset, offset + BLOCK) : erased(BLOCK);
}

function isMarked(block) {
  const text = new TextDecoder("latin1").decode(block);
  return catalogue.marks.some((mark) => text.includes(mark));
}

/** Writing only clears bits, so a block that was cut off has no zero that the whole one lacks. */
const isPartOf = (block, whole) => block.every((byte, at) => (byte & whole[at]) === whole[at]);

async function* usedBlocks(board, progress) {
  const start = catalogue.filesAddress;
  for (let span = start; span < board.flashBytes; span += SPAN) {
    if ((await board.digest(span, SPAN)) === ERASED_SPAN) continue;
    for (let at = span; at < span + SPAN; at += BLOCK) {
      progress((at - start) / (board.flashBytes - start));
      const digest = await board.digest(at, BLOCK);
      if (digest !== ERASED_BLOCK) yield { at, digest };
    }
  }
}

async function isEmpty(board) {
  const read = (block) => board.read(catalogue.filesAddress + block * BLOCK, BLOCK);
  const names = await topFolder(read, (board.flashBytes - catalogue.filesAddress) / BLOCK);
  return names !== null && !catalogue.precious.some((name) => names.includes(name));
}

/** `installs` are the filesystems that this page could have written to the board. */
export async function survey(board, installs, progress) {
  const known = new Map(); // blocks by digest, since reading one takes a third of a second
  let marked = false;
  for await (const { at, digest } of usedBlocks(board, progress)) {
    for (const install of installs) known.set(md5(blockOf(install, at)), blockOf(install, at));
    const block = known.get(digest) ?? (await board.read(at, BLOCK));
    known.set(digest, block);
    marked ||= isMarked(block);
    installs = installs.filter((install) => isPartOf(block, blockOf(install, at)));
    if (marked && !installs.length) return (await isEmpty(board)) ? EMPTY : TABLE;
  }
  if (known.size) return marked ? UNUSED : OTHER;
  const below = catalogue.filesAddress;
  return (await board.digest(0, below)) === md5(erased(below)) ? BLANK : OTHER;
}

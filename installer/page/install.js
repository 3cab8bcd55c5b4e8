// From a press on Install to a board that restarts as a table.

import { Board } from "./board.js";
import catalogue from "./catalogue.js";
import { BLANK, EMPTY, OTHER, TABLE, UNUSED, survey } from "./contents.js";
import { Stop } from "./stop.js";
import { md5 } from "./vendor/md5.js";

const CONTENTS = {
  [OTHER]: "another program or its files, as new boards often do",
  [UNUSED]: "an earlier install from this page, which has saved nothing yet",
  [EMPTY]: "a table with no deck and no journal, though it may have settings or other files",
};

const oneOf = (names) => new Intl.ListFormat("en-GB", { type: "disjunction" }).format(names);

async function download({ path, address, digest }) {
  try {
    const data = new Uint8Array(await (await fetch(path)).arrayBuffer());
    if (md5(data) === digest) return { address, data };
  } catch {
    // To the builder, no answer is the same as a wrong one.
  }
  throw new Stop("no-download");
}

async function choosePort() {
  try {
    return await navigator.serial.requestPort();
  } catch (error) {
    throw error.name === "NotFoundError" ? new Stop("no-port") : error;
  }
}

async function installOn(board, build, user) {
  user.progress("Connecting");
  const chip = await board.connect();
  const variant = build.chips[chip];
  if (!variant) {
    const found = chip ? `an ${chip}` : "a chip that this page does not know";
    throw new Stop("wrong-chip", { found, needed: oneOf(Object.keys(build.chips)) });
  }

  user.progress("Checking the board");
  const size = await board.openFlash();
  if (!variant.files[size]) {
    throw new Stop("wrong-size", { found: size, needed: oneOf(Object.keys(variant.files)) });
  }
  const offered = Object.values(catalogue.builds).flatMap((each) => each.chips[chip]?.files[size] ?? []);
  const [micropython, ...installs] = await Promise.all([variant.micropython, ...offered].map(download));
  const contents = await survey(board, installs, (done) => user.progress("Checking the board", done));
  if (contents === TABLE) throw new Stop("table");
  if (contents !== BLANK) {
    if (!(await board.whilePlugged(user.agreesToErase(CONTENTS[contents])))) throw new Stop("kept");
    user.progress("Erasing");
    await board.erase();
  }

  // MicroPython goes last. Half an install then cannot start, and so saves nothing that looks like data.
  const files = installs[offered.indexOf(variant.files[size])];
  await board.write(files, (done) => user.progress("Writing crewtable", done));
  await board.write(micropython, (done) => user.progress("Writing MicroPython", done));
  return { board: `${chip} with ${size}`, profile: variant.profile };
}

/** Gives what was installed, or throws a Stop. The board is restarted either way. */
export async function install(build, user) {
  user.progress("Choose the board's port");
  const board = new Board(await choosePort());
  try {
    return await installOn(board, build, user);
  } finally {
    user.progress("Releasing the board");
    await board.release();
  }
}

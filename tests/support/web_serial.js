// Web Serial as its specification has it, with one port whose far end is `cable(call, ...)`.
//
// Each call gives what the board said before it fell silent. So an answer is waiting before
// esptool-js starts to time it, however slow the machine is.

const failure = (name) => new DOMException(name, name);

class Port extends EventTarget {
  readable = null;
  writable = null;
  #incoming;
  #ids;

  constructor(ids) {
    super();
    this.#ids = ids;
  }

  getInfo() {
    return this.#ids;
  }

  async #call(...call) {
    const { error, lost, said } = await window.cable(...call);
    if (lost) {
      this.#incoming?.error(failure("NetworkError"));
      this.readable = this.writable = null;
      setTimeout(() => this.ondisconnect?.(new Event("disconnect")));
    }
    if (error) throw failure(error);
    if (said && this.readable) {
      this.#incoming?.enqueue(Uint8Array.from(atob(said), (each) => each.charCodeAt(0)));
      await new Promise((resolve) => setTimeout(resolve));
    }
  }

  async open({ baudRate }) {
    if (this.readable) throw failure("InvalidStateError");
    await this.#call("open", baudRate);
    this.readable = new ReadableStream({
      start: (controller) => (this.#incoming = controller),
      cancel: () => (this.#incoming = null),
    });
    this.writable = new WritableStream({
      write: (data) => this.#call("write", btoa(String.fromCharCode(...data))),
    });
  }

  async setSignals({ dataTerminalReady, requestToSend }) {
    if (!this.readable) throw failure("InvalidStateError");
    await this.#call("signal", dataTerminalReady, requestToSend);
  }

  async close() {
    if (!this.readable) throw failure("InvalidStateError");
    if (this.readable.locked || this.writable.locked) throw new TypeError("A stream is locked.");
    this.readable = this.writable = this.#incoming = null;
    await this.#call("close");
  }
}

const serial = {
  async requestPort() {
    if (!navigator.userActivation.isActive) throw failure("SecurityError");
    const { error, ids } = await window.cable("choose");
    if (error) throw failure(error);
    return new Port(ids);
  },
};
Object.defineProperty(Navigator.prototype, "serial", { value: serial, configurable: true });

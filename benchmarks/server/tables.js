// A table of four sockets on either server. `move()` resolves once all four have the new position.
const { once } = require("node:events");
const WebSocket = require("ws");

const SEATS = [0, 1, 2, 3];

async function post(url, body, token) {
  const response = await fetch(url, {
    method: "POST",
    headers: {
      "Content-Type": "application/json",
      ...(token && { Authorization: `Bearer ${token}` }),
    },
    body: JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`${url}: ${await response.text()}`);
  return response.json();
}

class Table {
  sockets = [];
  positions = [];
  versions = [-1, -1, -1, -1];
  #awaited = null;

  connect(url) {
    const socket = new WebSocket(url.replace("http", "ws"), { perMessageDeflate: false });
    socket.on("close", (code) => {
      throw new Error(`a socket closed with ${code}`);
    });
    this.sockets.push(socket);
    return socket;
  }

  heard(seat, version, position) {
    this.versions[seat] = version;
    this.positions[seat] = position;
    if (this.#awaited && Math.min(...this.versions) >= this.#awaited.version) {
      this.#awaited.resolve();
    }
  }

  reach(version) {
    if (Math.min(...this.versions) >= version) return Promise.resolve();
    return new Promise((resolve) => (this.#awaited = { version, resolve }));
  }

  async prepare() {}
}

/** Whole games of Liar's Dice on default rules, one after another. */
class Dice extends Table {
  options = {};
  hello = { pieces: true, partial: true }; // as the page's

  async open(server) {
    const body = { game: "liars-dice", players: 4, name: "P0", options: this.options };
    const host = await post(`${server}/api/tables`, body);
    this.url = `${server}/api/tables/${host.table}`;
    this.tokens = [host.token];
    for (const seat of SEATS.slice(1)) {
      this.tokens.push((await post(`${this.url}/seats`, { name: `P${seat}` })).token);
    }
    for (const seat of SEATS) {
      const socket = this.connect(`${this.url}/live`);
      socket.on("message", (data) => {
        const message = JSON.parse(data);
        if (message.type === "error") throw new Error(message.message);
        if (message.partial) message.view = { ...this.positions[seat].view, ...message.view };
        this.heard(seat, message.version, message);
      });
      await once(socket, "open");
      socket.send(JSON.stringify({ token: this.tokens[seat], since: 0, ...this.hello }));
    }
    await this.reach((await post(`${this.url}/start`, {}, host.token)).version);
  }

  async prepare() {
    if (!this.positions[0].finished) return;
    await this.reach((await post(`${this.url}/next`, { start: true }, this.tokens[0])).version);
  }

  choose({ legal }) {
    if (legal.includes("challenge") && Math.random() < 0.15) return "challenge";
    return legal[Math.floor(Math.random() * Math.min(legal.length, 8))];
  }

  move() {
    const [seat] = this.positions[0].waiting;
    const position = this.positions[seat];
    this.sockets[seat].send(JSON.stringify({ turn: position.turn, move: this.choose(position) }));
    return this.reach(position.version + 1);
  }
}

/** The same, as a program that asks for whole views. */
class ProgramsDice extends Dice {
  hello = {};
}

/** One game that never ends: every bid is exact, so a die travels round the table. */
class EndlessDice extends Dice {
  options = { exact: "transfer" };

  choose({ legal }) {
    if (legal.includes("challenge")) return "challenge";
    const dice = this.positions.flatMap(({ view }) => view.cup);
    const face = Math.min(...dice, 5);
    return `bid ${dice.filter((die) => die === face || die > 5).length}x${face}`;
  }
}

/** Speaks Socket.IO's framing itself, so that both servers face an equally light client. */
class Counting extends Table {
  async open(server) {
    const lobby = `${server}/games/counting`;
    this.id = (await post(`${lobby}/create`, { numPlayers: 4 })).matchID;
    this.credentials = [];
    for (const seat of SEATS) {
      const body = { playerID: `${seat}`, playerName: `P${seat}` };
      this.credentials.push((await post(`${lobby}/${this.id}/join`, body)).playerCredentials);
      const socket = this.connect(`${server}/socket.io/?EIO=4&transport=websocket`);
      socket.on("message", (data) => this.#hear(seat, data.toString()));
      await once(socket, "open");
    }
    await this.reach(0);
  }

  #hear(seat, text) {
    if (text === "2") this.sockets[seat].send("3");
    else if (text.startsWith("0")) this.sockets[seat].send("40/counting,");
    else if (text.startsWith("40")) {
      this.#emit(seat, "sync", this.id, `${seat}`, this.credentials[seat], 4);
    } else if (text.startsWith("42")) {
      const [event, , body] = JSON.parse(text.slice(text.indexOf("[")));
      const state = { update: body, sync: body.state }[event];
      if (state) this.heard(seat, state._stateID, state);
    }
  }

  #emit(seat, ...message) {
    this.sockets[seat].send(`42/counting,${JSON.stringify(message)}`);
  }

  move() {
    const { ctx, _stateID: version } = this.positions[0];
    const playerID = ctx.currentPlayer;
    const payload = { type: "add", args: [], playerID, credentials: this.credentials[playerID] };
    this.#emit(playerID, "update", { type: "MAKE_MOVE", payload }, version, this.id, playerID);
    return this.reach(version + 1);
  }
}

module.exports = { dice: Dice, program: ProgramsDice, endless: EndlessDice, counting: Counting };

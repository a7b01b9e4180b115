// boardgame.io at its lightest: in memory, no undo, and a game that only counts its moves.
const { Server, Origins } = require("boardgame.io/server");

const counting = {
  name: "counting",
  minPlayers: 4,
  maxPlayers: 4,
  disableUndo: true,
  setup: () => ({ count: 0 }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    add: ({ G }) => {
      G.count += 1;
    },
  },
};

Server({ games: [counting], origins: [Origins.LOCALHOST] })
  .run({ port: { port: 0, host: "127.0.0.1" } })
  .then(({ appServer }) => console.log(`http://127.0.0.1:${appServer.address().port}`));

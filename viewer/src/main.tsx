import "./styles/base.css";
import "./styles/map.css";
import "./styles/time.css";
import "./styles/panels.css";
import "./styles/minds.css";
import "./styles/charts.css";
import "./styles/play.css";
import "./styles/interview.css";
import { render } from "preact";
import { Page } from "./panels/Page";
import { resume } from "./play/player";
import { keepAddress } from "./town/address";
import { recallInterviews } from "./town/interviews";
import { speed } from "./town/playback";
import { keepUp } from "./town/present";
import { explain } from "./town/server";
import { openTown, town } from "./town/town";

const TRY_AGAIN_MS = 3000;
const root = document.getElementById("page") ?? document.body;

async function open(): Promise<void> {
  const trouble = await openTown().then(() => "", explain);
  render(null, root);
  root.replaceChildren();
  if (trouble) {
    setTimeout(() => void open(), TRY_AGAIN_MS);
    render(
      <div class="curtain" role="alert">
        <h1>The town could not be opened</h1>
        <p>{trouble} This page will keep trying.</p>
      </div>,
      root,
    );
    return;
  }
  document.title = `${town.name} · Townsfolk`;
  keepUp();
  if (town.present.served) speed.value = town.present.speed;
  keepAddress();
  recallInterviews();
  resume();
  render(<Page />, root);
}

void open();

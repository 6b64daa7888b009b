// The game for a spreadsheet, and for Tabletop Simulator.
import type { JSX } from "preact";

import type { Print } from "../../generated/types";
import { Form, TextInput } from "../components/controls";
import { JobStatus } from "../components/JobStatus";
import { askAlone, rulesFrom, type Options } from "../engine/ask";
import type { NamedFile } from "../engine/messages";
import { download } from "../keep/download";
import { picturesOf, zipped } from "../keep/pictures";
import { ownRules } from "../keep/versions";
import { fillIn, inOrder, jobs, store, type GoodRules } from "../store";

interface Drawn {
  options: Options<Pick<Print, "rules" | "font" | "board_cm">>;
  files: NamedFile[];
}

/** What a request needs to draw the game. */
export async function withPictures(rules: GoodRules): Promise<Drawn> {
  const { fonts, boardCm } = store.forms.print;
  const font = fonts.map(({ name }) => ({ path: name }));
  const options = { rules: rulesFrom(rules.text), font, board_cm: boardCm };
  return { options, files: [...fonts, ...(await picturesOf(rules.text))] };
}

function saveWorkbook(rules: GoodRules): void {
  jobs.export.start("", async (watch) => {
    const request = {
      export: { rules: rulesFrom(rules.text), to: "sheet" as const, output: "game.xlsx" },
    };
    const { written } = await askAlone({ request }, watch);
    for (const { bytes } of written) download((await ownRules()).title, "xlsx", bytes);
    return null;
  });
}

function saveTable(rules: GoodRules): void {
  jobs.export.start("", async (watch) => {
    const { options, files } = await withPictures(rules);
    const address = await inOrder(() => store.forms.print.address);
    const request = { export: { ...options, to: "tabletop" as const, output: "table", address } };
    const { written } = await askAlone({ request, files }, watch);
    const all = written.map(({ name, bytes }) => ({ name: name.replace("table/", ""), bytes }));
    download(`${(await ownRules()).title} table`, "zip", zipped(all));
    return null;
  });
}

export function Exports({ rules }: { rules: GoodRules }): JSX.Element {
  return (
    <section class="panel stack">
      <h2>For a spreadsheet</h2>
      <p class="faint">
        The workbook has the squares, the cards and the settings. Change it there, and drop it on
        this page to go on with it.
      </p>
      <div class="row">
        <button onClick={() => saveWorkbook(rules)}>Save the workbook (.xlsx)</button>
      </div>
      <h2>For Tabletop Simulator</h2>
      <p class="faint">
        Unpack the archive in the place that you give here, and copy its .json file into that
        program's folder Saves/Saved Objects.
      </p>
      <Form onSubmit={() => saveTable(rules)}>
        <TextInput
          label="Folder or web address of the files"
          placeholder="C:/games/mine"
          value={store.forms.print.address}
          onCommit={(address) => fillIn("print", { address })}
        />
        <button type="submit">Save the table (.zip)</button>
      </Form>
      <JobStatus job={jobs.export} />
    </section>
  );
}

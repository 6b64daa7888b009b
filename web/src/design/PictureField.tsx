// The picture of the board, a square or a card.
import type { JSX } from "preact";

import { FileButton } from "../components/controls";
import type { Setter } from "../json";
import { readFile } from "../keep/open";
import { PICTURE_ENDINGS } from "../keep/pictures";
import { addPictures, attempt, hasPicture, pictureAddress } from "../store";

/** Phones call every photo the same, and one must not take the place of another. */
function freeName(name: string): string {
  let free = name.replace(/^\.+/, "");
  for (let number = 2; hasPicture(free); number++)
    free = name.replace(/(\.[^.]*)$/, `-${number}$1`);
  return free;
}

export function PictureField({ path, set }: { path: string; set: Setter }): JSX.Element {
  const choose = async ([file]: File[]) => {
    if (!file) return;
    if (!PICTURE_ENDINGS.test(file.name))
      throw new Error(`${file.name} is no PNG or JPEG picture. Save it as one.`);
    const name = freeName(file.name);
    await addPictures([{ ...(await readFile(file)), name }]);
    await set([], name);
  };
  const address = pictureAddress(path);
  return (
    <div class="row picture-field">
      {address && <img src={address} alt={path} />}
      <FileButton
        label={path ? "Change the picture" : "Add a picture"}
        accept="image/png,image/jpeg"
        onFiles={(files) => void attempt(() => choose(files))}
      />
      {path && (
        <button class="quiet" onClick={() => void attempt(() => set([], null))}>
          Remove the picture
        </button>
      )}
      {path && !hasPicture(path) && (
        <small class="problem">This browser does not have {path}. Drop it on the page.</small>
      )}
    </div>
  );
}

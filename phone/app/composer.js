import { Refusal } from "./channel.js";
import { fill, h, iconButton, report } from "./dom.js";
import { command } from "./link.js";
import { preparePhoto } from "./photos.js";

/** Together they stay under the limit of one request. */
const mostPhotos = 4;

/** The message box. Its text is kept on the phone. @param {string} conversation */
export function composer(conversation) {
  const key = `draft:${conversation}`;
  /** The id stays until the text changes or the desktop answers, so pressing Send again cannot send twice.
   * @type {{text: string, id?: string}} */
  let draft = JSON.parse(localStorage.getItem(key) ?? '{"text": ""}');
  /** @type {Awaited<ReturnType<typeof preparePhoto>>[]} */
  let photos = [];

  const box = h("textarea", { rows: 1, placeholder: "Message", ariaLabel: "Message", dir: "auto", value: draft.text });
  const strip = h("div", "photos");
  const chooser = h("input", { type: "file", accept: "image/*", multiple: true, hidden: true });
  const attach = iconButton("image", "Attach a photo", () => chooser.click());
  const send = iconButton("send", "Send", sendDraft, "primary");
  const stop = Object.assign(
    iconButton("stop", "Stop", () => command("conversation.stop", { conversation })),
    { hidden: true },
  );
  const controls = h("div", "row", attach, box, send, stop, chooser);
  const refusal = h("p", "caption");

  /** @param {typeof draft} changed */
  function keep(changed) {
    draft = changed;
    if (draft.text || draft.id) localStorage.setItem(key, JSON.stringify(draft));
    else localStorage.removeItem(key);
    send.disabled = draft.text.trim() === "" && photos.length === 0;
    box.style.height = "auto";
    box.style.height = `${box.scrollHeight}px`;
  }

  /** @param {typeof photos} changed */
  function setPhotos(changed) {
    for (const gone of photos.filter((each) => !changed.includes(each))) URL.revokeObjectURL(gone.preview);
    photos = changed;
    fill(
      strip,
      ...photos.map((photo) =>
        h(
          "div",
          {},
          h("img", { src: photo.preview, alt: photo.name }),
          iconButton("close", `Remove ${photo.name}`, () => setPhotos(photos.filter((each) => each !== photo))),
        ),
      ),
    );
    keep({ text: box.value });
  }

  async function sendDraft() {
    const { text, id = crypto.randomUUID() } = draft;
    const sent = photos;
    keep({ text, id });
    try {
      await command(
        "conversation.send",
        { conversation, text, uploads: sent.map(({ name, data }) => ({ name, data })) },
        id,
      );
    } catch (error) {
      if (error instanceof Refusal) keep({ text: box.value });
      throw error;
    }
    if (box.value.startsWith(text)) box.value = box.value.slice(text.length);
    setPhotos(photos.filter((each) => !sent.includes(each)));
  }

  box.oninput = () => keep({ text: box.value });
  chooser.onchange = async () => {
    const files = [...(chooser.files ?? [])];
    chooser.value = "";
    for (const file of files) {
      if (photos.length === mostPhotos)
        return report(`“${file.name}” was not attached: a message takes ${mostPhotos} photos.`);
      await preparePhoto(file).then((photo) => setPhotos([...photos, photo]), report);
    }
  };
  requestAnimationFrame(() => keep(draft));

  return {
    element: h("footer", {}, strip, refusal, controls),
    /** @param {import("protocol").Methods["phone.reach"]["result"]} reach @param {boolean} busy @param {boolean} mayStop */
    adapt(reach, busy, mayStop) {
      refusal.textContent = reach.refusal;
      box.hidden = reach.refusal !== "";
      attach.hidden = box.hidden || !reach.images;
      send.hidden = box.hidden || busy;
      stop.hidden = !busy || !mayStop;
    },
  };
}

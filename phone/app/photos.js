/** Models see no more than this, and it keeps an upload small. */
const longestSide = 2048;

/**
 * Draws a photo anew, which also leaves out where and when it was taken.
 * @param {File} file @returns {Promise<{name: string, data: string, preview: string}>}
 */
export async function preparePhoto(file) {
  const image = await createImageBitmap(file).catch(() => {
    throw new Error(`“${file.name}” was not attached: this browser cannot read it as a picture.`);
  });
  const scale = Math.min(1, longestSide / Math.max(image.width, image.height));
  const canvas = Object.assign(document.createElement("canvas"), {
    width: Math.ceil(image.width * scale),
    height: Math.ceil(image.height * scale),
  });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.fillStyle = "white"; // JPEG has no transparency.
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  return {
    name: `${file.name.replace(/\.[^.]*$/, "").slice(0, 100)}.jpg`,
    data: canvas.toDataURL("image/jpeg", 0.85).replace(/^[^,]*,/, ""),
    preview: URL.createObjectURL(file),
  };
}

/** Whether its name says that it is a PDF or a picture, which QiLife reads. */
export function isDocument(name: string): boolean {
  return /\.(pdf|jpe?g|jfif|png|webp|gif|hei[cf]|avif|tiff?)$/i.test(name);
}

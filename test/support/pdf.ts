// Small PDFs, written by hand.

/** A page is its lines of text; with none, it is only a picture. `trailer` is added to the file's trailer. */
export function pdfOf(pages, { title = "", trailer = "" } = {}) {
  const contentOf = (lines) =>
    lines.length ? `BT /F1 12 Tf 14 TL 72 720 Td ${lines.map((line) => `(${line}) '`).join(" ")} ET` : "0 0 99 99 re f";
  const resources = "/Resources << /Font << /F1 << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >>";
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, i) => `${4 + 2 * i} 0 R`).join(" ")}] >>`,
    `<< /Title (${title}) >>`,
    ...pages.flatMap((lines, i) => [
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] ${resources} /Contents ${5 + 2 * i} 0 R >>`,
      `<< /Length ${contentOf(lines).length} >>\nstream\n${contentOf(lines)}\nendstream`,
    ]),
  ];
  let text = "%PDF-1.4\n%\0\0\0\0\xff\n";
  const offsets = objects.map((object, i) => {
    const offset = text.length;
    text += `${i + 1} 0 obj\n${object}\nendobj\n`;
    return `${String(offset).padStart(10, "0")} 00000 n \n`;
  });
  const size = objects.length + 1;
  const end = `trailer\n<< /Size ${size} /Root 1 0 R /Info 3 0 R ${trailer} >>\nstartxref\n${text.length}\n%%EOF\n`;
  return Buffer.from(`${text}xref\n0 ${size}\n0000000000 65535 f \n${offsets.join("")}${end}`, "latin1");
}

const KEY = `<${"ab".repeat(32)}>`;
export const ENCRYPTED = pdfOf([["Salaries"]], {
  trailer: `/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O ${KEY} /U ${KEY} >> /ID [${KEY} ${KEY}]`,
});

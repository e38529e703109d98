// Renders articles that use most of Markdown.
import MarkdownIt from "markdown-it";
import { pick, random, record, report, sentence, times, word } from "./support/workload.js";

const span = () =>
  pick([
    sentence,
    sentence,
    () => `**${word()} _${word()}_**`,
    () => `\`${word()}()\``,
    () => `[${word()}](https://example.com/${word()} "${word()}")`,
    () => `"${word()}" -- &amp; www.example.org/${word()}`,
    () => "中文段落,也要排版。",
  ])();
const paragraph = () => times(2 + random(5), span).join(" ");
const row = () => `| ${times(3, span).join(" | ")} |`;
const block = () =>
  pick([
    paragraph,
    paragraph,
    () => `${"#".repeat(1 + random(3))} ${sentence()}`,
    () => times(4, (index) => `${index % 2 ? "  " : ""}- ${span()}`).join("\n"),
    () => `> ${paragraph()}\n> > ${span()}`,
    () => `\`\`\`js\n${times(4, sentence).join(" < 1;\n")}\n\`\`\``,
    () => [row(), "|---|:-:|--:|", ...times(4, row)].join("\n"),
  ])();

const markdown = new MarkdownIt({ linkify: true, typographer: true });
const articles = times(10, () => times(100, block).join("\n\n"));
for (let round = 0; round < 28; round++) for (const article of articles) record(markdown.render(article));
report();

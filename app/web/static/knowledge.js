// The pages about the knowledge base: each is simply fetched again when it is out of date.

import { follow, parse, request, show } from "./page.js";

follow(async () => {
  const reply = await request(location.href);
  if (reply?.ok) show(parse(reply.text));
});

import { createGraphiQLFetcher, type Fetcher } from "@graphiql/toolkit";
import { GraphiQL } from "graphiql";
import "graphiql/style.css";
import { createClient } from "graphql-ws";
import { createRoot } from "react-dom/client";

const FIRST_PAGE = `# Press the play button and pick an operation. Cards needs no login.
# After Register, put its token under Headers, below:
#   {"authorization": "Bearer ..."}

query Cards {
  league(slug: "dynasty") {
    cardSet {
      templates(first: 3) {
        nodes { name club points chart { result from to } }
      }
    }
  }
}

mutation Register {
  accountRegister(
    input: { email: "you@example.com", username: "you", password: "choose a password" }
  ) {
    session { accessToken }
    userErrors { code field message }
  }
}

query Home {
  viewer {
    teams { id coins decks { id points lineup { position card { template { name } } } } }
  }
}
`;

const url = new URL("/graphql", location.href).href;

// A socket sends its login once, so each subscription gets its own, with the headers as they then are.
const fetcher: Fetcher = (parameters, options) => {
  const wsClient = createClient({ url: url.replace(/^http/, "ws"), connectionParams: options?.headers });
  return createGraphiQLFetcher({ url, wsClient, enableIncrementalDelivery: false })(parameters, options);
};

const root = document.getElementById("explorer");
if (root) {
  createRoot(root).render(<GraphiQL fetcher={fetcher} defaultQuery={FIRST_PAGE} defaultEditorToolsVisibility="headers" />);
}

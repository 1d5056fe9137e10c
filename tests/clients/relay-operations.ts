// The documents that relay.ts gives to Relay's compiler. This file is only read, and never run.
import { graphql } from "react-relay";

export const me = graphql`
  query MeQuery($id: ID!, $username: String!) {
    user(username: $username) { __typename id }
    node(id: $id) { __typename ... on User { username } }
    viewer { __typename id displayName }
  }
`;

export const rename = graphql`
  mutation RenameMutation($name: String!) {
    displayNameSet(input: { displayName: $name }) { viewer { displayName } }
  }
`;

export const page = graphql`
  query PageQuery($username: String!, $teamId: ID!) {
    viewer { ...Name_viewer }
    user(username: $username) { ...Name_user }
    team(id: $teamId) { ...Cards_team }
  }
`;

export const viewerName = graphql`
  fragment Name_viewer on Viewer @refetchable(queryName: "ViewerNameQuery") { displayName }
`;

export const userName = graphql`
  fragment Name_user on User @refetchable(queryName: "UserNameQuery") { displayName }
`;

export const cards = graphql`
  fragment Cards_team on Team
  @refetchable(queryName: "CardsQuery")
  @argumentDefinitions(count: { type: "Int", defaultValue: 10 }, cursor: { type: "String" }) {
    cards(first: $count, after: $cursor) @connection(key: "Cards_cards") { edges { node { id } } }
  }
`;

export const game = graphql`
  query GameQuery($id: ID!) { game(id: $id) { status } }
`;

export const board = graphql`
  subscription BoardSubscription($id: ID!) { gameState(gameId: $id) { status } }
`;

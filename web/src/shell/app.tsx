import "./sandbox.css";
import "./shell.css";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { titleOf } from "../lesson/headline";
import { useSession } from "../state/session";
import { bindKeys } from "../timeline";
import { lazy } from "../ui/lazy";
import { Drop } from "./drop";
import { Header } from "./header";
import { MainView } from "./main-view";

const Present = lazy(async () => (await import("../present/present")).Present);

export function App() {
  const session = useSession();
  const { slide, alone, welcome, room, embed } = session.place.value;
  const title = welcome ? "" : titleOf(session);
  const presenting = !!slide && !alone && !room && !embed;
  useLayoutEffect(() => bindKeys(session.axis, window, presenting), [presenting]);
  useEffect(() => {
    document.title = title ? `${title} · gilscope` : "gilscope";
  }, [title]);

  if (embed) return <MainView />;
  if (presenting) return <Present />;
  return (
    <>
      <Header />
      <MainView />
      <Drop />
    </>
  );
}

import "./style/index.css";
import { render } from "preact";
import { Api } from "./api/http";
import { App } from "./shell/app";
import { followHistory, takeSecret } from "./state/history";
import { Session, SessionContext } from "./state/session";
import { parseAddress } from "./state/address";
import { Classroom, ClassroomContext } from "./room/classroom";

const session = new Session(new Api(takeSecret()));
const opened = parseAddress(location.hash);
const { room, embed, course, part, slide, alone, title } = opened;
// A course goes on even if the slide that its link names cannot be opened.
session.settle({ room, embed, ...(course && slide && { course, part, slide, alone, title }) });
followHistory(session);

void session.preferences.ready.then(() =>
  render(
    <SessionContext.Provider value={session}>
      <ClassroomContext.Provider value={new Classroom(session, opened)}>
        <App />
      </ClassroomContext.Provider>
    </SessionContext.Provider>,
    document.body.appendChild(document.createElement("div")),
  ),
);

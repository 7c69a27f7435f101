import { commandBox, fill } from "../shared/elements.js";
import { byId, followServer } from "./server-status.js";

followServer(byId("server"));
fill(byId("autostart"), commandBox("derev autostart on"));

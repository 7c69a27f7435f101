followServer(byId("server"));
fill(byId("autostart"), commandBox("derev autostart on"));

from companion.devices.wifi.networks import Hotspot, Security, Surroundings, WifiFault, WifiNetwork
from companion.devices.wifi.radio import Errand, Radio, WifiJob, WifiStatus
from companion.table.sharing import ShareStatus
from companion.ui.screens.switches import Switches
from companion.ui.screens.wifi.networks import WifiScreen
from tests.gallery import scene
from tests.gallery.share import sharing

LONG = b"W" * 32
NETWORKS = (
    WifiNetwork(b"FRITZ!Box 7590", Security.WPA, 4, saved=True),
    WifiNetwork(b"Cottage", Security.UNSUPPORTED, 0, saved=True),
    WifiNetwork(LONG, Security.WPA3, 3, saved=False),
    WifiNetwork("小明的家".encode("gbk"), Security.WPA, 3, saved=False),
    WifiNetwork("Café\n[b]".encode(), Security.OPEN, 2, saved=False),
    *(WifiNetwork(f"BT-{number}".encode(), Security.WPA, 1, saved=False) for number in range(7)),
)
AROUND = Surroundings(True, NETWORKS, NETWORKS[0].ssid, None)


def show(app, around=AROUND, country="GB", **more):
    radio = Radio()
    radio.watch = lambda: WifiStatus(around, country, **more)
    app.open(WifiScreen, radio)


@scene
def wifi(app):
    show(app)


@scene
def wifi_off(app):
    show(app, Surroundings(False, (), None, None), "")


@scene
def wifi_country(app):
    show(app)
    app.tap("country")


@scene
def wifi_wrong_password(app):
    show(app, job=WifiJob(Errand.JOIN, LONG), failure=WifiFault.WRONG_PASSWORD)


@scene
def wifi_saved(app):
    show(app)
    app.tap(NETWORKS[0].ssid)


@scene
def wifi_forget(app):
    show(app, AROUND._replace(networks=(NETWORKS[0]._replace(ssid=LONG),)))
    app.tap(LONG, "close")


@scene
def wifi_password(app):
    show(app)
    app.tap(LONG)
    app.screen.type("W" * 50 + "Tr0ub 4dor&3")
    app.tap("symbols")


@scene
def wifi_hotspot_off(app):
    show(app)
    app.tap("hotspot")


@scene
def wifi_hotspot(app):
    show(app, Surroundings(True, (), None, Hotspot("Shadow Hunters 482", "mw7kq2xwhn4m")))
    app.tap("hotspot")


@scene
def wifi_from_settings(app):
    app.table.devices.is_appliance = True
    app.open(Switches)


@scene
def wifi_from_sharing(app):
    app.table.devices.is_appliance = True
    sharing(app, ShareStatus("http://127.0.0.1:8770", no_network=True))

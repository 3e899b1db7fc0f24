"""The page on a network that is not plain: a socket that stays silent, a proxy, and a script that is lost."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from web import Tab, served


def test_a_socket_that_never_answers_is_reported_and_tried_again(browser):
    sockets = []

    def connect_all_but_the_first(socket):
        if sockets:
            socket.connect_to_server()
        sockets.append(socket)

    with served(42) as server, Tab(browser, server.address) as tab:
        notice = tab.page.get_by_role("alert")
        tab.page.route_web_socket("**/socket", connect_all_but_the_first)
        tab.page.clock.install(time=0)
        tab.page.clock.pause_at(3600)
        tab.page.reload()
        tab.page.clock.fast_forward("00:05")
        expect(notice).to_contain_text("Cannot reach the game")
        tab.page.clock.resume()
        expect(tab.card("2S")).to_be_visible()
        expect(notice).to_be_empty()


def test_a_page_that_came_by_https_asks_for_a_secure_socket(browser):
    with served(42) as server, Tab(browser, server.address) as tab:
        host = urlsplit(server.address).netloc
        addresses = []

        def fetch_as_a_proxy_would(route):
            plain_address = route.request.url.replace("https://", "http://")
            route.fulfill(response=tab.page.request.get(plain_address))

        tab.page.route(f"https://{host}/**", fetch_as_a_proxy_would)
        tab.page.route_web_socket("**/socket", lambda socket: addresses.append(socket.url))
        tab.page.goto(server.address.replace("http://", "https://"))
        while not addresses:
            tab.page.wait_for_timeout(20)
        assert addresses[0] == server.address.replace("http://", "wss://") + "socket"


def test_a_page_whose_scripts_do_not_run_says_so(browser):
    with served(42) as server, Tab(browser, server.address) as tab:
        notice = tab.page.get_by_text("The game has not started")
        assert notice.count() == 0
        tab.page.route("**/table.js", lambda route: route.abort())
        tab.page.reload()
        notice.evaluate("notice => notice.getAnimations().forEach(wait => wait.finish())")
        expect(notice).to_be_visible()

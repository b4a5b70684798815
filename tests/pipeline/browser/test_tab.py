from refstudy.pipeline.browser.tab import PHONE_PX


def test_a_tall_page_is_pictured_whole_and_exactly_at_both_widths(browser):
    tab = browser.open(
        '<body style="margin:0"><h1 style="margin:0;height:100vh">Top</h1><div style="height:9000px"></div>'
        '<div style="height:50px;background:#635bff"></div>'
    )
    desktop, phone = browser.view(tab), browser.view(tab, PHONE_PX)
    assert (desktop.pixels.shape, phone.pixels.shape) == ((9950, 1440, 3), (9894, 390, 3))
    assert desktop.pixels[-50, 0].tolist() == phone.pixels[-50, 0].tolist() == [0x63, 0x5B, 0xFF]
    assert [element.node_id for element in desktop.elements] == [element.node_id for element in phone.elements]


def test_a_page_sees_a_mouse_and_its_own_window_while_it_is_pictured(browser):
    tab = browser.open(
        '<h1 style="height:3000px">Top</h1><p>End</p><script>const heard = []; onresize = () => heard.push("resize");'
        'new IntersectionObserver(([e]) => e.isIntersecting && heard.push("end")).observe(document.querySelector("p"))'
        "</script>"
    )
    browser.view(tab)
    assert browser.run(tab.page.evaluate("[matchMedia('(hover) and (pointer: fine)').matches, heard]")) == [True, []]

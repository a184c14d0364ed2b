def test_the_rules_screen_says_where_this_game_differs(open_table):
    phone = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
    table = open_table("?deal=1&build=suit&take_backs=no", locale="ko", **phone)
    table.press("F1")
    table.page.click("label:has(#option-rules-joker)")
    text = table.page.inner_text('[data-dialog="rules"]')
    assert "올린 카드 못 내림 · 같은 무늬끼리 놓기" in text
    assert "조커 위에는" in text
    assert "클릭" not in text

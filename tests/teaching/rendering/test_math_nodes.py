from micrograd_de.teaching.rendering.math_nodes import COMMA, Token, join_lines


def test_join_lines_puts_the_separator_between_lines_only():
    a, b, c = map(Token, "abc")
    assert join_lines([(a, b), (c,)], COMMA) == (a, b, COMMA, c)
    assert join_lines([(a,)], COMMA) == (a,)
    assert join_lines([], COMMA) == ()

package shop;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class AreaTest {
  @Test public void square() { assertEquals(4, Area.area(2, 2)); }
  @Test public void unit() { assertEquals("m2", Area.unit); }
  @Test public void wide() { assertEquals(10, Area.area(5, 2)); }
}

package shop;

public class Area {
  public static String unit = "m2";

  public static int area(int w, int h) {
    return w + h;
  }
}

// Mistake: reads the cell ahead before it asks whether that cell is on the board.
import java.util.*;

public class ReadBeforeBounds {
    static boolean[][] apple = new boolean[101][101], body = new boolean[101][101];

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int size = in.nextInt(), apples = in.nextInt();
        while (apples-- > 0) apple[in.nextInt()][in.nextInt()] = true;
        HashMap<Integer, String> turns = new HashMap<>();
        int count = in.nextInt();
        while (count-- > 0) turns.put(in.nextInt(), in.next());

        ArrayList<int[]> path = new ArrayList<>();
        int y = 1, x = 1, vy = 0, vx = 1, tail = 0;
        while (!body[y][x] && y >= 1 && x >= 1 && y <= size && x <= size) {
            if (!apple[y][x] && !path.isEmpty()) {
                int[] end = path.get(tail++);
                body[end[0]][end[1]] = false;
            }
            apple[y][x] = false;
            body[y][x] = true;
            String side = turns.get(path.size());
            path.add(new int[] {y, x});
            if (side != null) {
                int sign = side.equals("D") ? 1 : -1, before = vy;
                vy = sign * vx;
                vx = -sign * before;
            }
            y += vy;
            x += vx;
        }
        System.out.println(path.size());
    }
}

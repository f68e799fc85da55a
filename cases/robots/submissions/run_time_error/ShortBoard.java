// Mistake: the board has 100 rows and columns, but they are numbered from 1.
import java.util.Scanner;

public class ShortBoard {
    static int[][] map = new int[100][100];
    static int[] dx = {0, 1, 0, -1}, dy = {1, 0, -1, 0};

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        int a = sc.nextInt(), b = sc.nextInt(), n = sc.nextInt(), m = sc.nextInt();
        int[][] robots = new int[n + 1][];
        for (int i = 1; i <= n; i++) {
            robots[i] = new int[] {sc.nextInt(), sc.nextInt(), "NESW".indexOf(sc.next())};
            map[robots[i][0]][robots[i][1]] = i;
        }
        for (int i = 0; i < m; i++) {
            int id = sc.nextInt();
            char op = sc.next().charAt(0);
            int[] r = robots[id];
            for (int left = sc.nextInt(); left > 0; left--) {
                if (op != 'F') {
                    r[2] = (r[2] + (op == 'R' ? 1 : 3)) % 4;
                    continue;
                }
                map[r[0]][r[1]] = 0;
                int x = r[0] += dx[r[2]], y = r[1] += dy[r[2]];
                if (x < 1 || y < 1 || x > a || y > b) {
                    System.out.println("Robot " + id + " crashes into the wall");
                    return;
                }
                if (map[x][y] != 0) {
                    System.out.println("Robot " + id + " crashes into robot " + map[x][y]);
                    return;
                }
                map[x][y] = id;
            }
        }
        System.out.println("OK");
    }
}

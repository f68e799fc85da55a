// Mistake: stores the room from index 1 in an array of 50 by 50.
import java.util.Scanner;

public class ShortRoom {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        int n = sc.nextInt(), m = sc.nextInt();
        int r = sc.nextInt() + 1, c = sc.nextInt() + 1, d = sc.nextInt();
        int[][] map = new int[50][50];
        for (int i = 1; i <= n; i++)
            for (int j = 1; j <= m; j++) map[i][j] = sc.nextInt();
        int[] dr = {-1, 0, 1, 0}, dc = {0, 1, 0, -1};
        int count = 0;
        search:
        while (map[r][c] != 1) {
            if (map[r][c] == 0) count++;
            map[r][c] = 2;
            for (int i = 0; i < 4; i++) {
                d = (d + 3) % 4;
                if (map[r + dr[d]][c + dc[d]] == 0) {
                    r += dr[d];
                    c += dc[d];
                    continue search;
                }
            }
            r -= dr[d];
            c -= dc[d];
        }
        System.out.println(count);
    }
}

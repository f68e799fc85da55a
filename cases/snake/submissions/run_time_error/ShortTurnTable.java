// Mistake: the table has 10000 places, but X can be 10000.
import java.util.*;

public class ShortTurnTable {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        int n = sc.nextInt();
        int[][] board = new int[n + 1][n + 1];
        for (int k = sc.nextInt(); k > 0; k--) board[sc.nextInt()][sc.nextInt()] = 1;
        char[] turn = new char[10000];
        for (int l = sc.nextInt(); l > 0; l--) turn[sc.nextInt()] = sc.next().charAt(0);

        int[] dr = {0, 1, 0, -1}, dc = {1, 0, -1, 0};
        Queue<int[]> snake = new LinkedList<>();
        snake.add(new int[] {1, 1});
        board[1][1] = 2;
        int r = 1, c = 1, d = 0, time = 1;
        for (; ; time++) {
            r += dr[d];
            c += dc[d];
            if (r < 1 || c < 1 || r > n || c > n || board[r][c] == 2) break;
            if (board[r][c] == 0) {
                int[] tail = snake.poll();
                board[tail[0]][tail[1]] = 0;
            }
            board[r][c] = 2;
            snake.add(new int[] {r, c});
            if (turn[time] == 'D') d = (d + 1) % 4;
            if (turn[time] == 'L') d = (d + 3) % 4;
        }
        System.out.println(time);
    }
}

// One call for each move; it returns the cells cleaned from there on.
import java.io.*;

public class Vacuum {
    static final int[] DR = {-1, 0, 1, 0}, DC = {0, 1, 0, -1};
    static final StreamTokenizer IN =
            new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
    static int[][] room;

    static int next() throws IOException {
        IN.nextToken();
        return (int) IN.nval;
    }

    static int run(int r, int c, int d) {
        if (room[r][c] == 1) return 0;
        int here = room[r][c] == 0 ? 1 : 0;
        room[r][c] = 2;
        for (int turns = 1; turns <= 4; turns++) {
            int e = (d + 4 - turns) % 4;
            if (room[r + DR[e]][c + DC[e]] == 0) return here + run(r + DR[e], c + DC[e], e);
        }
        return here + run(r - DR[d], c - DC[d], d);
    }

    public static void main(String[] args) throws IOException {
        room = new int[next()][next()];
        int r = next(), c = next(), d = next();
        for (int[] row : room)
            for (int j = 0; j < row.length; j++) row[j] = next();
        System.out.println(run(r, c, d));
    }
}

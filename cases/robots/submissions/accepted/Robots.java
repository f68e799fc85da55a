// Keeps no board: each step is compared with every robot.
import java.util.Scanner;

public class Robots {
    static String run(Scanner in) {
        int a = in.nextInt(), b = in.nextInt(), n = in.nextInt(), m = in.nextInt();
        int[] x = new int[n + 1], y = new int[n + 1], dir = new int[n + 1];
        for (int i = 1; i <= n; i++) {
            x[i] = in.nextInt();
            y[i] = in.nextInt();
            dir[i] = "NESW".indexOf(in.next());
        }
        while (m-- > 0) {
            int i = in.nextInt();
            String op = in.next();
            int times = in.nextInt();
            if (!op.equals("F")) {
                dir[i] = Math.floorMod(dir[i] + (op.equals("R") ? times : -times), 4);
                continue;
            }
            while (times-- > 0) {
                if (dir[i] % 2 == 0) y[i] += 1 - dir[i];
                else x[i] += 2 - dir[i];
                if (x[i] < 1 || x[i] > a || y[i] < 1 || y[i] > b)
                    return "Robot " + i + " crashes into the wall";
                for (int j = 1; j <= n; j++)
                    if (j != i && x[j] == x[i] && y[j] == y[i])
                        return "Robot " + i + " crashes into robot " + j;
            }
        }
        return "OK";
    }

    public static void main(String[] args) {
        System.out.println(run(new Scanner(System.in)));
    }
}

// A cell is one number, row * 1000 + column.
import java.util.*;

public class Snake {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt();
        Set<Integer> apples = new HashSet<>();
        for (int k = in.nextInt(); k > 0; k--) apples.add(in.nextInt() * 1000 + in.nextInt());
        Map<Integer, Integer> turns = new HashMap<>();
        for (int l = in.nextInt(); l > 0; l--) turns.put(in.nextInt(), in.next().equals("D") ? 1 : 3);

        int[] steps = {1, 1000, -1, -1000};
        Deque<Integer> body = new ArrayDeque<>(List.of(1001));
        int second = 0, heading = 0;
        while (true) {
            second++;
            int head = body.getLast() + steps[heading];
            int row = head / 1000, column = head % 1000;
            if (row < 1 || row > n || column < 1 || column > n || body.contains(head)) break;
            body.addLast(head);
            if (!apples.remove(head)) body.removeFirst();
            heading = (heading + turns.getOrDefault(second, 0)) % 4;
        }
        System.out.println(second);
    }
}

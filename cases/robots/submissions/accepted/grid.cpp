// Keeps a board of robot numbers.
#include <iostream>
#include <string>
using namespace std;

const int dx[4] = {0, 1, 0, -1}, dy[4] = {1, 0, -1, 0};
int board[102][102], x[101], y[101], dir[101];

int main() {
    int a, b, n, m;
    cin >> a >> b >> n >> m;
    for (int i = 1; i <= n; i++) {
        char c;
        cin >> x[i] >> y[i] >> c;
        dir[i] = string("NESW").find(c);
        board[x[i]][y[i]] = i;
    }
    while (m--) {
        int i, times;
        char op;
        cin >> i >> op >> times;
        while (times--) {
            if (op == 'L') dir[i] = (dir[i] + 3) % 4;
            if (op == 'R') dir[i] = (dir[i] + 1) % 4;
            if (op != 'F') continue;
            board[x[i]][y[i]] = 0;
            x[i] += dx[dir[i]];
            y[i] += dy[dir[i]];
            if (x[i] < 1 || x[i] > a || y[i] < 1 || y[i] > b) {
                cout << "Robot " << i << " crashes into the wall\n";
                return 0;
            }
            if (board[x[i]][y[i]]) {
                cout << "Robot " << i << " crashes into robot " << board[x[i]][y[i]] << "\n";
                return 0;
            }
            board[x[i]][y[i]] = i;
        }
    }
    cout << "OK\n";
}

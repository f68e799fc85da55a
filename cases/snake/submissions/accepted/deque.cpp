// The body is a queue of cells, mirrored on a board.
#include <deque>
#include <iostream>
using namespace std;

enum { EMPTY, APPLE, BODY };
const int dr[4] = {0, 1, 0, -1}, dc[4] = {1, 0, -1, 0};
int board[101][101];
char turn[10001];

int main() {
    int n, k, l;
    cin >> n >> k;
    for (int r, c; k-- && cin >> r >> c;) board[r][c] = APPLE;
    cin >> l;
    for (int x; l-- && cin >> x;) cin >> turn[x];

    deque<pair<int, int>> body{{1, 1}};
    board[1][1] = BODY;
    for (int second = 1, d = 0;; second++) {
        int r = body.back().first + dr[d], c = body.back().second + dc[d];
        if (r < 1 || r > n || c < 1 || c > n || board[r][c] == BODY) {
            cout << second << "\n";
            return 0;
        }
        if (board[r][c] != APPLE) {
            board[body.front().first][body.front().second] = EMPTY;
            body.pop_front();
        }
        board[r][c] = BODY;
        body.push_back({r, c});
        if (turn[second]) d = (d + (turn[second] == 'D' ? 1 : 3)) % 4;
    }
}

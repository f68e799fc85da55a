/**
 * Has a Java program fill the RunRecord of generator/guide/record.h. It goes after the source that
 * runner/search/probed_source.cpp has rewritten, so it imports nothing. It has no static
 * initialiser either, which would make the warm driver load every class anew for each run.
 */
final class GauntletObserver {
  private static final int EDGES = 2048, COMPARISONS = 256, WORDS = 16, WORD_BYTES = 28,
                           PLACES = 16384;
  private static final int WITH_PLACES_AT = 8, WORK_AT = 16, EDGES_AT = 24;
  private static final int COMPARISON_BYTES = 48, EQUAL_AT = 4, UNEQUAL_AT = 8, CLOSEST_AT = 16,
                           SAMPLE_AT = 32;
  private static final int WORD_RECORD_BYTES = 64, SIZES_AT = 4, AGREEING_AT = 6, TEXTS_AT = 8;
  private static final int COMPARISONS_AT = EDGES_AT + 4 * EDGES;
  private static final int WORDS_AT = COMPARISONS_AT + COMPARISON_BYTES * COMPARISONS;
  private static final int PLACES_AT = WORDS_AT + WORD_RECORD_BYTES * WORDS;
  /** A statement takes about as long as this many basic blocks of C. */
  private static final int STATEMENT_WORK = 4;

  private static java.nio.ByteBuffer record;
  private static boolean withPlaces;
  private static long[] leftNumbers;
  private static java.lang.String[] leftWords;

  private static java.nio.ByteBuffer mapped() {
    try (java.io.RandomAccessFile file =
             new java.io.RandomAccessFile(java.lang.System.getenv("GAUNTLET_SHARED"), "rw")) {
      return file.getChannel()
          .map(java.nio.channels.FileChannel.MapMode.READ_WRITE, 0, file.length())
          .order(java.nio.ByteOrder.nativeOrder());
    } catch (java.io.IOException error) {
      throw new java.lang.Error(error);
    }
  }

  private static void begin() {
    // Static fields are cleared between runs, and a mapping is too dear to make for each.
    java.util.Properties kept = java.lang.System.getProperties();
    if (!kept.containsKey("gauntlet.record")) kept.put("gauntlet.record", mapped());
    record = (java.nio.ByteBuffer) kept.get("gauntlet.record");
    withPlaces = record.getInt(WITH_PLACES_AT) != 0;
    leftNumbers = new long[COMPARISONS];
    leftWords = new java.lang.String[COMPARISONS];
    if (!withPlaces) return;
    java.lang.String[] lines = "{lines}".split(" ");
    for (int probe = 0; probe < lines.length && probe < PLACES; probe++) {
      record.putInt(PLACES_AT + 8 * probe, java.lang.Integer.parseInt(lines[probe]));
    }
  }

  private static void count(int at) {
    record.putInt(at, record.getInt(at) + 1);
  }

  static void hit(int probe) {
    if (record == null) begin();
    count(EDGES_AT + 4 * (probe % EDGES));
    if (withPlaces && probe < PLACES) count(PLACES_AT + 8 * probe + 4);
    long work = record.getLong(WORK_AT) + STATEMENT_WORK;
    if (work > record.putLong(WORK_AT, work).getLong(0)) throw new java.lang.Error();
  }

  private static double distance(long left, long right) {
    return java.lang.Math.abs((double) left - right);
  }

  static long left(int site, long value) {
    return leftNumbers[site % COMPARISONS] = value;
  }

  static long right(int site, long value) {
    long left = leftNumbers[site % COMPARISONS];
    int at = COMPARISONS_AT + COMPARISON_BYTES * (site % COMPARISONS);
    record.putInt(at, site);
    if (left == value) {
      count(at + EQUAL_AT);
      return value;
    }
    long unequal = record.getLong(at + UNEQUAL_AT) + 1;
    record.putLong(at + UNEQUAL_AT, unequal);
    if (unequal == 1
        || distance(left, value)
            < distance(record.getLong(at + CLOSEST_AT), record.getLong(at + CLOSEST_AT + 8))) {
      record.putLong(at + CLOSEST_AT, left).putLong(at + CLOSEST_AT + 8, value);
    }
    if ((record.getLong(WORK_AT) + left - value) % 1009 % unequal == 0) {
      record.putLong(at + SAMPLE_AT, left).putLong(at + SAMPLE_AT + 8, value);
    }
    return value;
  }

  private static void noteWords(int site, java.lang.String left, java.lang.String right) {
    if (left == null || left.equals(right)) return;
    int most = java.lang.Math.min(WORD_BYTES, java.lang.Math.min(left.length(), right.length()));
    int agreeing = 0;
    while (agreeing < most && left.charAt(agreeing) == right.charAt(agreeing)) agreeing++;
    int at = WORDS_AT + WORD_RECORD_BYTES * (site % WORDS);
    if (record.getInt(at) != 0 && agreeing <= record.getShort(at + AGREEING_AT)) return;
    record.putInt(at, site).putShort(at + AGREEING_AT, (short) agreeing);
    for (int side = 0; side < 2; side++) {
      java.lang.String text = side == 0 ? left : right;
      int size = java.lang.Math.min(text.length(), WORD_BYTES);
      record.put(at + SIZES_AT + side, (byte) size);
      for (int letter = 0; letter < size; letter++) {
        record.put(at + TEXTS_AT + side * WORD_BYTES + letter, (byte) text.charAt(letter));
      }
    }
  }

  // Each operand keeps its type, so that the comparison means what it meant.
  static int left(int site, int value) {
    return (int) left(site, (long) value);
  }
  static int right(int site, int value) {
    return (int) right(site, (long) value);
  }
  static char left(int site, char value) {
    return (char) left(site, (long) value);
  }
  static char right(int site, char value) {
    return (char) right(site, (long) value);
  }
  static float left(int site, float value) {
    return value;
  }
  static float right(int site, float value) {
    return value;
  }
  static double left(int site, double value) {
    return value;
  }
  static double right(int site, double value) {
    return value;
  }
  static boolean left(int site, boolean value) {
    return value;
  }
  static boolean right(int site, boolean value) {
    return value;
  }

  static <T> T left(int site, T value) {
    if (value instanceof java.lang.Number) left(site, ((java.lang.Number) value).longValue());
    leftWords[site % COMPARISONS] =
        value instanceof java.lang.String ? (java.lang.String) value : null;
    return value;
  }

  static <T> T right(int site, T value) {
    if (value instanceof java.lang.Number) right(site, ((java.lang.Number) value).longValue());
    if (value instanceof java.lang.String)
      noteWords(site, leftWords[site % COMPARISONS], (java.lang.String) value);
    return value;
  }
}
